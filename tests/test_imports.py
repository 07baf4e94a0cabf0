import graphlib

import grimp


def test_no_module_imports_itself_through_others():
    """Imports in functions count too. The package's two public calls import lazily from above."""
    graph = grimp.build_graph("grader", cache_dir=None)
    imports = {
        module: graph.find_modules_directly_imported_by(module)
        for module in graph.modules - {"grader"}
    }
    order = list(graphlib.TopologicalSorter(imports).static_order())  # raises, naming the circle
    assert order.index("grader.judge") < order.index("grader.grading")
