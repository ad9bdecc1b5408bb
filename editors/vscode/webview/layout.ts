import { type EdgeLabel, Graph as Layered, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { Graph, GraphEdge, GraphNode } from "../src/protocol";

export const LINE_HEIGHT = 18;
export const PADDING = 8;
export const TITLE_HEIGHT = 24;

/** Layout costs a node for each layer that an edge crosses. Past this many, long edges are left out of it. */
const MOST_CROSSED_LAYERS = 1500;
const SHORT_EDGE = 3;
const MOST_NODES_TO_RANK_WELL = 200;

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Placed {
  width: number;
  height: number;
  nodes: { node: GraphNode; box: Box }[];
  /** An edge that was left out of the layout is a straight line, with no place for its label. */
  edges: { edge: GraphEdge; points: Point[]; labelAt?: Point }[];
}

function edgesToRoute({ nodes, edges }: Graph): Set<GraphEdge> {
  const depths = nodes.map(() => 0);
  const depth = (node: number) => depths[node] ?? 0;
  for (const { from, to } of edges.filter(({ from, to }) => from < to).sort((a, b) => a.to - b.to)) {
    depths[to] = Math.max(depth(to), depth(from) + 1);
  }
  // The layout moves a node that has no inputs, such as a constant, down to its first user.
  for (const [node] of nodes.entries()) {
    const users = depth(node) === 0 ? edges.filter(({ from }) => from === node).map(({ to }) => depth(to)) : [];
    depths[node] = users.length > 0 ? Math.min(...users) - 1 : depth(node);
  }
  const length = ({ from, to }: GraphEdge) => Math.abs(depth(to) - depth(from));
  const isCheap = edges.reduce((sum, edge) => sum + length(edge), 0) <= MOST_CROSSED_LAYERS;
  return new Set(edges.filter((edge) => isCheap || length(edge) <= SHORT_EDGE));
}

export function place(graph: Graph, widthOf: (text: string) => number): Placed {
  const layered = new Layered<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  const ranker = graph.nodes.length > MOST_NODES_TO_RANK_WELL ? "tight-tree" : "network-simplex";
  layered.setGraph({ ranker, nodesep: 24, ranksep: 44, marginx: 16, marginy: 16 });
  for (const [index, { title, lines }] of graph.nodes.entries()) {
    const width = Math.max(widthOf(title), ...lines.map(({ text }) => widthOf(text))) + 2 * PADDING;
    const height = TITLE_HEIGHT + (lines.length > 0 ? lines.length * LINE_HEIGHT + PADDING : 0);
    layered.setNode(String(index), { width, height });
  }
  const routes = new Map<GraphEdge, EdgeLabel>();
  for (const edge of edgesToRoute(graph)) {
    const route: EdgeLabel = edge.label ? { width: widthOf(edge.label), height: LINE_HEIGHT, labelpos: "c" } : {};
    layered.setEdge(String(edge.from), String(edge.to), route, String(routes.size));
    routes.set(edge, route);
  }
  layout(layered);

  const boxOf = (index: number): Box => {
    const { x = 0, y = 0, width, height } = layered.node(String(index));
    return { x: x - width / 2, y: y - height / 2, width, height };
  };
  const straight = (from: Box, to: Box): Point[] => [
    { x: from.x + from.width / 2, y: from.y + from.height },
    { x: to.x + to.width / 2, y: to.y },
  ];
  const edges = graph.edges.map((edge) => {
    const { points, x = 0, y = 0 } = routes.get(edge) ?? {};
    return points ? { edge, points, labelAt: { x, y } } : { edge, points: straight(boxOf(edge.from), boxOf(edge.to)) };
  });
  const { width = 0, height = 0 } = layered.graph();
  return { width, height, edges, nodes: graph.nodes.map((node, index) => ({ node, box: boxOf(index) })) };
}
