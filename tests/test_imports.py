"""No module needs itself. Imports inside functions, and those only for type checkers, count too."""

import grimp
import networkx as nx


def test_there_is_no_circle_of_imports():
    found = grimp.build_graph("memetics", exclude_type_checking_imports=False, cache_dir=None)
    imports = nx.DiGraph(
        {module: found.find_modules_directly_imported_by(module) for module in found.modules}
    )
    assert imports.has_edge("memetics.games.interface", "memetics.games.encounter")  # for type checkers only
    assert imports.has_edge("memetics.graphs.summary", "memetics.graphs.bisection")  # inside a function
    assert {"memetics.models.society", "memetics.viz.layout", "memetics.experiments.typical"} <= set(imports)
    assert [sorted(circle) for circle in nx.strongly_connected_components(imports) if len(circle) > 1] == []
