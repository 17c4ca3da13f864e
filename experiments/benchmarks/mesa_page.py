"""Mesa's own `SolaraViz`, showing the run that frames.py has left in `run.json` in the working folder.

Its steps are read from that file and cost nothing, and it draws one chart where the dashboard draws eight.
Both favour Mesa.
"""

import json
from pathlib import Path

import mesa
import networkx as nx
from mesa.discrete_space import FixedAgent, Network
from mesa.visualization import SolaraViz, SpaceRenderer, make_plot_component
from mesa.visualization.components import AgentPortrayalStyle

RUN = json.loads(Path("run.json").read_text(encoding="utf-8"))


class Recording(mesa.Model):
    """A run that has been played already."""

    def __init__(self) -> None:
        super().__init__()
        self.row = 0
        graph = nx.empty_graph(RUN["agents"])
        graph.add_edges_from(RUN["ties"])
        self.grid = Network(graph, random=self.random)
        for cell in self.grid.all_cells:
            FixedAgent(self).cell = cell
        self.datacollector = mesa.DataCollector(
            {name: lambda model, name=name: RUN["measures"][name][model.row] for name in RUN["measures"]}
        )
        self.datacollector.collect(self)

    def step(self) -> None:
        self.row = (self.row + 1) % len(RUN["colours"])
        self.datacollector.collect(self)


def portray(agent: FixedAgent) -> AgentPortrayalStyle:
    return AgentPortrayalStyle(color=RUN["colours"][agent.model.row][agent.cell.coordinate], size=20)


model = Recording()
renderer = SpaceRenderer(model, backend="matplotlib").render(agent_portrayal=portray)
page = SolaraViz(model, renderer, components=[make_plot_component(list(RUN["measures"]))])
