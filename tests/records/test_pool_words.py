import memetics
from memetics.citations.verifying import verify_text


def test_a_meme_that_joins_the_pool_is_told_so_and_verify_gives_its_rule():
    memes = {"late": "lie when I have 6, otherwise truth", "cold": "doubt"}
    run = memetics.run(seed=1, agents=20, steps=3, memes=memes, pool="-late,-cold", events="2:pool=-cold")
    cited = run.cite("markdown", "late@3")
    assert "“cold” and “late” kept out of the pool" in cited
    for text in (cited, run.summary()):
        assert "a change to have “late” in the pool, but not “cold”" in text
    report = verify_text(cited)
    assert report.ok and "The token's meme “cold” has the rule “doubt”." in str(report)
