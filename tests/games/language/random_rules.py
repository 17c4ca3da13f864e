"""Random rules and house rules, for property tests."""

from hypothesis import strategies as st

from memetics.games.language.rules import CHANCE, MOST_CHANCES, Clause, Condition, Rule


def conditions(questions, highest):
    def numbers(question):
        if question == CHANCE:
            return st.integers(0, 1000).map(lambda tenths: tenths / 10)
        return st.integers(0, highest) if question.takes_number else st.none()

    return st.sampled_from(questions).flatmap(
        lambda question: st.builds(Condition, st.just(question), numbers(question), st.booleans())
    )


def rules(vocabulary, locus, highest=6, most_clauses=2, most_chances=MOST_CHANCES):
    answers = st.sampled_from(vocabulary.answers_at(locus))
    joined = st.lists(conditions(vocabulary.questions_at(locus), highest), min_size=1, max_size=2).map(tuple)
    clauses = st.lists(st.builds(Clause, answers, joined), max_size=most_clauses).map(tuple)
    return st.builds(Rule, clauses, answers).filter(lambda rule: len(rule.chances) <= most_chances)


FASPEEL_HOUSES = st.fixed_dictionaries(
    {
        "target": st.integers(1, 7),
        "match_points": st.integers(1, 4),
        "clash_points": st.integers(0, 3),
        "tails_points": st.integers(0, 4),
    }
).filter(lambda house: house["clash_points"] or house["tails_points"])
