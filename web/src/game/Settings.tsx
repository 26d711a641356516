import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { theme } from "../board/theme";
import { messageOf } from "../core/core";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { download, pickFiles } from "../ui/files";
import { Switch } from "../ui/Switch";
import { type Setting, setting, toggle } from "../ui/settings";
import { store } from "../ui/storage";
import { useWatched } from "../ui/watched";
import type { Journal } from "./journal";

const switches: [Setting, string][] = [
  ["sound", "Sound"],
  ["music", "Music"],
  ["calm", "Reduced motion"],
  ["ghost", "Show the first lap while building"],
  ["unlocked", "Open every level"],
];

interface SettingsProps {
  journal: Journal;
  /** Inside a level: brings the log up to this moment. */
  logLevel?: () => void;
}

function Settings({
  journal,
  logLevel,
  onClose,
}: SettingsProps & { onClose: () => void }): JSX.Element {
  useWatched(store);
  const [news, setNews] = useState("");
  const [erasing, setErasing] = useState(false);
  const stem = journal.game.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-") || "game";
  const importProgress = async () => {
    const [file] = await pickFiles("");
    if (!file) return;
    try {
      journal.import((await file.text()) || "\n");
      setNews("Imported. The better solution was kept for every level.");
    } catch (error) {
      setNews(`Nothing was changed. ${file.name}, ${messageOf(error)}.`);
    }
  };
  const saveLog = () => {
    logLevel?.();
    download(`${stem}.playtest`, journal.log);
  };
  const erase = () => {
    journal.erase();
    setNews("Progress and log erased.");
    setErasing(false);
  };
  return (
    <Dialog title="Settings" class="settings" onClose={onClose}>
      {switches
        .filter(([name]) => name !== "music" || theme.sounds?.music !== undefined)
        .map(([name, label]) => (
          <Switch key={name} label={label} on={setting(name)} onToggle={() => toggle(name)} />
        ))}
      <h3>Progress and solutions</h3>
      <div class="button-row">
        <Button icon="download" onClick={() => download(`${stem}.progress`, journal.exported())}>
          Export
        </Button>
        <Button icon="upload" onClick={importProgress}>
          Import
        </Button>
        <Button icon="trash" onClick={() => setErasing(true)}>
          Erase
        </Button>
      </div>
      <h3>Testing this game?</h3>
      <p class="muted">
        The log lists your tries and times. It stays on this device unless you send it to the
        designer.
      </p>
      <Button icon="download" disabled={!journal.log && !logLevel} onClick={saveLog}>
        Save playtest log
      </Button>
      <p class="news" role="status">
        {news}
      </p>
      {erasing && (
        <Dialog title="Erase everything?" onClose={() => setErasing(false)}>
          <p>Your solutions, medals, unfinished work and playtest log will be gone for good.</p>
          <div class="button-row">
            <Button autoFocus tone="primary" onClick={() => setErasing(false)}>
              Keep them
            </Button>
            <Button icon="trash" onClick={erase}>
              Erase them
            </Button>
          </div>
        </Dialog>
      )}
    </Dialog>
  );
}

export function SettingsButton({
  worded,
  ...props
}: SettingsProps & { worded?: boolean }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon="settings" label="Settings" tone="quiet" onClick={() => setOpen(true)}>
        {worded && "Settings"}
      </Button>
      {open && <Settings {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
