import type { JSX } from "preact";
import { messageOf } from "../core/core";
import { useWatched, Watched } from "../ui/watched";
import { sentence } from "../ui/words";

const SHOWN_MS = 6000;

/** Short messages that go away by themselves. */
class Notices extends Watched {
  shown: string[] = [];

  readonly tell = (message: string): void => {
    if (this.shown.includes(message)) return;
    this.shown = [...this.shown.slice(-2), message];
    this.changed();
    setTimeout(() => {
      this.shown = this.shown.filter((other) => other !== message);
      this.changed();
    }, SHOWN_MS);
  };
}

const notices = new Notices();

export const tell = notices.tell;

export const complain = (error: unknown): void => tell(sentence(messageOf(error)));

/** Does something that the designer asked for, and says why if it cannot be done. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    complain(error);
  }
}

export function NoticeList(): JSX.Element {
  useWatched(notices);
  return (
    <div class="notices" role="status">
      {notices.shown.map((message) => (
        <p key={message}>{message}</p>
      ))}
    </div>
  );
}
