/** A theme's music, round and round. */
import { theme } from "../board/theme";
import { setting } from "../ui/settings";
import { store } from "../ui/storage";
import { playRecording } from "./sound";

export function playMusic(): void {
  const music = theme.sounds?.music;
  if (typeof music !== "number") return;
  // It has a context of its own, which can pause without holding back other sounds.
  let audio: AudioContext | undefined;
  const follow = () => {
    const wanted = setting("sound") && setting("music") && !document.hidden;
    if (wanted && !audio && navigator.userActivation?.hasBeenActive !== false) {
      audio = new AudioContext();
      playRecording(audio, music, { loop: true });
    }
    void (wanted ? audio?.resume() : audio?.suspend());
  };
  store.watchers.add(follow);
  // A browser lets sound begin only at a press.
  for (const type of ["pointerup", "keydown", "visibilitychange"])
    addEventListener(type, follow, true);
}
