import type { PipelinePicker } from "./pipeline-picker";
import type { Change, Previews } from "./previews";
import type { Snapshot } from "./protocol";
import type { Target } from "./target";

/** The whole change, and then each pass's if there are several. */
function changesOf(pipeline: string, snapshots: Snapshot[]): Change[] {
  const passes = snapshots.slice(1).map(({ pass, text, patterns }, index, all) => {
    const before = snapshots[index]?.text ?? "";
    return {
      title: `${index + 1}/${all.length} ${pass}${before === text ? " (no change)" : ""}`,
      detail: patterns.map(({ name, count }) => `${name} ×${count}`).join(", "),
      before,
      after: text,
    };
  });
  const whole = {
    title: `Preview: ${pipeline}`,
    before: snapshots[0]?.text ?? "",
    after: snapshots.at(-1)?.text ?? "",
  };
  return passes.length > 1 ? [whole, ...passes] : [{ ...whole, detail: passes[0]?.detail }];
}

export async function previewPipeline(target: Target, picker: PipelinePicker, previews: Previews): Promise<void> {
  const pipeline = await picker.pick(await target.execute("Listing passes", "passes"));
  if (pipeline === undefined) {
    return;
  }
  const changes = changesOf(pipeline, await target.execute("Running the pipeline", "tracePipeline", pipeline));
  await picker.remember(pipeline);
  if (changes.every(({ before, after }) => before === after)) {
    throw new Error("it changes nothing");
  }
  const apply = async () => {
    const { edit, droppedAttributes } = await target.execute("Running the pipeline", "runPipeline", pipeline);
    const dropped = droppedAttributes.join(", ");
    await target.apply(edit, dropped === "" ? undefined : `Run ${pipeline} (drops ${dropped})`);
  };
  await previews.showChanges({ changes, apply });
}
