//! What the links of a plan add up to: each room's depth, the route to the boss, and the loops.

use petgraph::algo::{bridges, connected_components, dijkstra};
use petgraph::graph::UnGraph;
use petgraph::visit::EdgeRef;

use crate::plan::{Link, Plan, Role};

pub struct Network {
    /// The links between two rooms that exist and are not caps.
    pub passages: Vec<Passage>,
    /// For each room, the doors crossed on the shortest way from the start, if there is one.
    pub depths: Vec<Option<u32>>,
    /// The rooms from the start to the boss. Empty if nothing leads there.
    pub route: Vec<usize>,
    /// Independent cycles.
    pub loops: usize,
}

pub struct Passage {
    pub link: Link,
    pub is_on_route: bool,
    pub is_in_loop: bool,
}

impl Passage {
    pub fn rooms(&self) -> [usize; 2] {
        [self.link.from.room(), self.link.to.room()]
    }
}

impl Network {
    pub fn of(plan: &Plan) -> Network {
        let is_room = |room: &usize| plan.rooms.get(*room).is_some_and(|room| room.role != Role::Cap);
        let passages = plan.links.iter().map(|link| Passage { link: *link, is_on_route: false, is_in_loop: true });
        let mut passages: Vec<Passage> = passages.filter(|passage| passage.rooms().iter().all(is_room)).collect();
        let find = |role: Role| plan.rooms.iter().position(|room| room.role == role);
        let mut graph = UnGraph::<(), (), usize>::default();
        plan.rooms.iter().for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(passages.iter().map(|passage| <(usize, usize)>::from(passage.rooms())));

        let reached = find(Role::Start).map(|start| dijkstra(&graph, start.into(), None, |_| 1)).unwrap_or_default();
        let depths: Vec<Option<u32>> = graph.node_indices().map(|room| reached.get(&room).copied()).collect();
        let mut route = Vec::from_iter(find(Role::Boss).filter(|boss| depths[*boss].is_some()));
        // Of two ways that are as short, the solver's own has the earlier links.
        let way_back = |&room: &usize| {
            let nearer = graph.edges(room.into()).filter(|edge| depths[edge.target().index()] < depths[room]);
            nearer.min_by_key(|edge| edge.id())
        };
        while let Some(edge) = route.last().and_then(way_back) {
            passages[edge.id().index()].is_on_route = true;
            route.push(edge.target().index());
        }
        route.reverse();

        // `bridges` takes two doors between the same rooms for one.
        for edge in bridges(&graph).filter(|edge| graph.edges_connecting(edge.source(), edge.target()).count() == 1) {
            passages[edge.id().index()].is_in_loop = false;
        }
        let loops = passages.len() + connected_components(&graph) - plan.rooms.len();
        Network { passages, depths, route, loops }
    }
}
