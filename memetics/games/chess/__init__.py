"""Chess in which every piece is an agent, and a round of Faspeel settles every capture."""
