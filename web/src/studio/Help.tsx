import type { JSX } from "preact";
import { Dialog } from "../ui/Dialog";
import { type Actions, tools } from "./actions";
import { Section } from "./fields";

type Row = [label: string, keys: string[]];

const byHand: Row[] = [
  ["Erase a layer", ["Right-drag"]],
  ["Select", ["Shift+drag"]],
  ["Pick up a piece", ["Alt+click"]],
  ["Zoom", ["Ctrl+wheel", "Pinch"]],
  ["Move the cursor or the selection", ["Arrows"]],
  ["Stretch the selection", ["Shift+arrows"]],
  ["Use the tool at the cursor", ["Space"]],
  ["Copy, cut, paste", ["Ctrl+C, X, V"]],
  ["The first nine pieces", ["1 to 9"]],
];

function Keys({ title, rows }: { title: string; rows: Row[] }): JSX.Element {
  return (
    <Section title={title}>
      <dl class="keys">
        {rows.map(([label, keys]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function Help({ actions, onClose }: { actions: Actions; onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Help and shortcuts" class="wide" onClose={onClose}>
      <ol class="steps">
        <li>
          <b>Draw.</b> Paint past the edge and the map grows. After each edit, every winning route
          (in a walk, every story) is found again.
        </li>
        <li>
          <b>Choose.</b> Point at a win to see it, and star the one that you intend.
        </li>
        <li>
          <b>Tighten.</b> Preview edits that shut the others out, and apply one.
        </li>
      </ol>
      <div class="columns">
        <div>
          <Keys title="Tools" rows={tools.map(({ label, key }) => [label, [key]])} />
          <Keys title="On the map" rows={byHand} />
        </div>
        <Keys
          title="Commands"
          rows={Object.values(actions).map(({ label, keys }) => [label, keys])}
        />
      </div>
    </Dialog>
  );
}
