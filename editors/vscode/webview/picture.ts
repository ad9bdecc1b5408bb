import type { Point } from "@dagrejs/dagre";
import type { Range } from "vscode-languageclient";
import type { Graph, GraphNode } from "../src/protocol";
import { type Box, LINE_HEIGHT, PADDING, place, TITLE_HEIGHT } from "./layout";

/** A string among the children becomes a text node, never markup. */
function element<Name extends keyof SVGElementTagNameMap>(
  name: Name,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElementTagNameMap[Name] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    made.setAttribute(key, String(value));
  }
  made.append(...children);
  return made;
}

/** In the font that graph.css gives the picture. */
function textMeasurer(): (text: string) => number {
  const context = document.createElement("canvas").getContext("2d");
  if (context) {
    context.font = `12px ${getComputedStyle(document.body).getPropertyValue("--vscode-editor-font-family")}`;
  }
  return (text) => Math.ceil(context?.measureText(text).width ?? 0);
}

/** Rounds each corner between the middles of its two sides. */
function curveThrough(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) {
      return `${index === 0 ? "M" : "L"}${x},${y}`;
    }
    return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return steps.join(" ");
}

function drawNode(node: GraphNode, { x, y, width, height }: Box, reveal: (range: Range) => void): SVGGElement {
  const row = (kind: string, text: string, range: Range, top: number, rowHeight: number) => {
    const made = element(
      "g",
      { class: kind, role: "link", tabindex: 0 },
      element("rect", { y: top, width, height: rowHeight, rx: 4 }),
      element("text", { x: PADDING, y: top + rowHeight / 2 }, text),
    );
    made.addEventListener("click", () => reveal(range));
    made.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") {
        reveal(range);
      }
    });
    return made;
  };
  const firstLine = TITLE_HEIGHT + PADDING / 2;
  return element(
    "g",
    { class: "node", transform: `translate(${x},${y})` },
    element("rect", { class: "body", width, height, rx: 4 }),
    row("title", node.title, node.range, 0, TITLE_HEIGHT),
    ...node.lines.map(({ text, range }, index) =>
      row("line", text, range, firstLine + index * LINE_HEIGHT, LINE_HEIGHT),
    ),
  );
}

export function drawGraph(graph: Graph, reveal: (range: Range) => void): SVGSVGElement {
  const { width, height, nodes, edges } = place(graph, textMeasurer());
  const arrow = element(
    "marker",
    { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto" },
    element("path", { d: "M0,0 L8,4 L0,8 z" }),
  );
  return element(
    "svg",
    { viewBox: `0 0 ${width} ${height}` },
    arrow,
    ...edges.map(({ points, labelAt }) =>
      element("path", { class: labelAt ? "edge" : "edge far", d: curveThrough(points) }),
    ),
    ...edges.flatMap(({ edge, labelAt }) =>
      edge.label && labelAt ? [element("text", { class: "label", ...labelAt }, edge.label)] : [],
    ),
    ...nodes.map(({ node, box }) => drawNode(node, box, reveal)),
  );
}
