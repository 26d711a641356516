import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Play } from "../play/Play";

interface TestPlayProps {
  text: string;
  /** Played at once, if there are any. */
  commands: string[];
  onClose: () => void;
}

/** The game itself, over the studio and out of reach of its styles. Escape ends it. */
export function TestPlay({ text, commands, onClose }: TestPlayProps): null {
  useLayoutEffect(() => {
    const dialog = document.body.appendChild(document.createElement("dialog"));
    Object.assign(dialog, { className: "test-play", ariaLabel: "Test-play", onclose: onClose });
    dialog.showModal();
    const played = commands.join(" ") || undefined;
    render(<Play level={text} commands={played} onExit={() => dialog.close()} />, dialog);
    return () => {
      render(null, dialog);
      dialog.remove();
    };
  }, []);
  return null;
}
