import { type Answer, instantiate, type Progress, type Request, stopped } from "./instance";

export type Reply = { answer: Answer; broken?: boolean } | { progress: Progress };

const reply = (message: Reply): void => postMessage(message);
let ready: ReturnType<typeof instantiate>;

addEventListener("message", async ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) {
    ready = instantiate(data, (progress) => reply({ progress }));
    return;
  }
  try {
    reply({ answer: (await ready)(data) });
  } catch (error) {
    reply({ answer: stopped("crashed", `the search failed: ${error}`), broken: true });
  }
});
