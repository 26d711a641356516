import type { JSX } from "preact";

import { Button } from "../../ui/Button";
import { counted } from "../../ui/words";
import type { Way } from "../calls";
import type { Desk } from "../desk";
import { CommandList, Section } from "../fields";
import type { Findings } from "../findings";
import { GlyphButton } from "../icons";
import { Remarks } from "./Remarks";

export interface WinsProps {
  desk: Desk;
  findings: Findings;
  /** Test-plays the level with these commands. */
  watch: (commands: string[]) => void;
}

function WinRow({ desk, watch, way }: WinsProps & { way: Way }): JSX.Element {
  const stray = !way.intended && desk.file.values("solution").length > 0;
  return (
    <li class={way.intended ? "card intended" : "card"} {...desk.lighting(() => ({ way }))}>
      <div class="card-text">
        <CommandList commands={way.commands} />
        <small class="muted">
          {way.intended && <b class="good">Intended · </b>}
          {stray && <b class="warn">Unintended · </b>}
          {counted(way.ticks, "tick")}
        </small>
      </div>
      <Button icon="play" tone="quiet" label="Watch this win" onClick={() => watch(way.commands)} />
      <GlyphButton
        glyph="star"
        tone="quiet"
        class="star"
        label="Intended solution"
        aria-pressed={way.intended}
        onClick={() => desk.intend(way.commands.join(" "), !way.intended)}
      />
    </li>
  );
}

export function WinsPanel(props: WinsProps): JSX.Element | null {
  const { quick, listed, listMore } = props.findings;
  const { ways = [], found = 0 } = quick.value ?? {};
  if (!quick.value && !quick.fault) return null;
  if (!found) {
    return <p class="empty">Wins are listed here, and found again after each edit.</p>;
  }
  const title = quick.value?.by_story ? "Winning stories" : "Winning routes";
  return (
    <>
      <Section title={title}>
        {!ways.some(({ intended }) => intended) && (
          <p class="muted">Point to see one. Star the one you intend.</p>
        )}
        <ol class="cards" aria-label={title}>
          {ways.slice(0, listed).map((way) => (
            <WinRow key={way.commands.join()} {...props} way={way} />
          ))}
        </ol>
        {found > listed && (
          <Button tone="quiet" onClick={listMore}>
            Show more
          </Button>
        )}
      </Section>
      <Remarks {...props} />
    </>
  );
}
