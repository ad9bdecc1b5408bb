// The page of the graph panel: a toolbar, and a picture that scrolls and zooms.
import type { FromWebview, ToWebview } from "../src/graph-messages";
import { drawGraph } from "./picture";

const VIEWS = [
  ["blocks", "Blocks"],
  ["dataFlow", "Data flow"],
] as const;
const ZOOM_STEP = 1.25;
/** Fitting a wide picture stops here, where its text can still be read. */
const SMALLEST_FIT = 0.7;

const host = acquireVsCodeApi<(typeof VIEWS)[number][0]>();
const post = (message: FromWebview) => host.postMessage(message);
const toolbar = document.body.appendChild(document.createElement("nav"));
const canvas = document.body.appendChild(document.createElement("main"));
const note = document.createElement("span");
let shown: ToWebview | undefined;
let drawnSubject = "";
/** Until the user zooms, the picture fits the panel's width. */
let chosenScale: number | undefined;

function button(text: string, description: string, onClick: () => void): HTMLButtonElement {
  const made = toolbar.appendChild(document.createElement("button"));
  made.textContent = text;
  made.ariaLabel = made.title = description;
  made.addEventListener("click", onClick);
  return made;
}

/** Returns the scale that it has then. */
function resize(): number {
  const picture = canvas.querySelector("svg");
  if (!picture) {
    return 1;
  }
  const { width, height } = picture.viewBox.baseVal;
  const scale = chosenScale ?? Math.max(SMALLEST_FIT, Math.min(1, canvas.clientWidth / width));
  picture.setAttribute("width", String(Math.floor(width * scale)));
  picture.setAttribute("height", String(Math.floor(height * scale)));
  return scale;
}

/** Keeps the middle of the panel where it is. */
function zoom(factor: number): void {
  const before = resize();
  const [x, y] = [canvas.scrollLeft + canvas.clientWidth / 2, canvas.scrollTop + canvas.clientHeight / 2];
  chosenScale = Math.min(4, Math.max(0.05, before * factor));
  const growth = resize() / before;
  canvas.scrollTo(x * growth - canvas.clientWidth / 2, y * growth - canvas.clientHeight / 2);
}

function draw(): void {
  const view = host.getState() ?? "blocks";
  for (const [name, tab] of tabs) {
    tab.ariaPressed = String(name === view);
  }
  const graph = shown && "graphs" in shown ? shown.graphs[view] : undefined;
  const refusal = shown && "refusal" in shown ? shown.refusal : "";
  note.textContent = graph?.truncated ? "Only the start of this function is shown" : refusal;
  canvas.replaceChildren(...(graph?.nodes.length ? [drawGraph(graph, (range) => post({ reveal: range }))] : []));
  resize();
  // An edit keeps the place. A new picture opens at its first node, which may be far from its corner.
  const subject = shown && "graphs" in shown ? `${view} ${shown.graphs.name}` : "";
  if (subject !== drawnSubject) {
    drawnSubject = subject;
    canvas.querySelector(".node")?.scrollIntoView({ block: "center", inline: "center" });
  }
}

const tabs = VIEWS.map(([name, title]) => {
  const choose = () => {
    host.setState(name);
    chosenScale = undefined;
    draw();
  };
  return [name, button(title, title, choose)] as const;
});
toolbar.append(note);
button("−", "Zoom out", () => zoom(1 / ZOOM_STEP));
button("+", "Zoom in", () => zoom(ZOOM_STEP));

canvas.addEventListener("wheel", (event) => {
  if (event.ctrlKey || event.metaKey) {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400));
  }
});
window.addEventListener("resize", resize);
window.addEventListener("message", ({ data }: MessageEvent<ToWebview | undefined>) => {
  shown = data;
  draw();
});
post({ ready: true });
