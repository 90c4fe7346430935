// Stands in for pi or OpenCode 1, to load a bridge where the real host can't be made to go.
// Usage: node bridge_host.mjs BRIDGE SCENE. The scene is JSON: `calls`, and perhaps a `cwd`, a
// `platform` and whether the user `approves`. A call is a callback's name, its event and, for
// OpenCode, the output that the callback may change.
import { pathToFileURL } from "node:url";

const scene = JSON.parse(process.argv[3]);
const { default: load } = await import(pathToFileURL(process.argv[2]));
if (scene.platform) Object.defineProperty(process, "platform", { value: scene.platform });

const client = { session: { get: async () => ({}) } };
const callbacks = (await load.server?.({ client, directory: process.cwd() })) ?? {};
if (!load.server) load({ on: (name, callback) => (callbacks[name] = callback) });

const report = { results: [], inputs: [], outputs: [], shown: [], ticks: 0 };
const context = {
  cwd: scene.cwd ?? process.cwd(),
  hasUI: true,
  sessionManager: { getSessionId: () => "session", getSessionFile: () => undefined },
  ui: {
    notify: (text) => report.shown.push(text),
    confirm: async (_, question) => report.shown.push(question) && scene.approves,
  },
};
const ticking = setInterval(() => report.ticks++, 10);
for (const [name, event, output] of scene.calls) {
  report.results.push((await callbacks[name](event, output ?? context)) ?? null);
  report.outputs.push(output);
  report.inputs.push(event.input);
}
clearInterval(ticking);
console.log(JSON.stringify(report));
