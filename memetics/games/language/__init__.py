"""The language that memes are written in: `lie when behind by 3, otherwise truth`.

`rules` says what a rule is, `parsing` reads one, `definitions` reads a user's named ones, and `answering`
works out what one answers. Each game brings a `Vocabulary`. A rule is data, and is never run as code.

For invention, `conditions` reads what a rule may ask, `lexicon` numbers all the rules that can be invented,
`wordings` edits them, and `naming` names them.
"""
