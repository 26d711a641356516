import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Play } from "../play/Play";

interface TestPlayProps {
  text: string;
  /** Played at once, if there are any. */
  commands: string[];
  /** Offers to make a win an intended solution. */
  onIntend?: (commands: string) => void;
  onClose: () => void;
}

/** The game itself, over the studio and out of reach of its styles. Escape ends it. */
export function TestPlay({ text, commands, onIntend, onClose }: TestPlayProps): null {
  useLayoutEffect(() => {
    const dialog = document.body.appendChild(document.createElement("dialog"));
    Object.assign(dialog, { className: "test-play", ariaLabel: "Test-play", onclose: onClose });
    dialog.showModal();
    const played = commands.join(" ") || undefined;
    let won = "";
    const intend = () => {
      onIntend?.(won);
      dialog.close();
    };
    render(
      <Play
        level={text}
        commands={played}
        place="Test-play"
        onWin={(win) => {
          won = win;
        }}
        onward={onIntend && { label: "Make it an intended solution", go: intend }}
        onExit={() => dialog.close()}
      />,
      dialog,
    );
    return () => {
      render(null, dialog);
      dialog.remove();
    };
  }, []);
  return null;
}
