// A seat's page: the game above, the question under the thumb, and the ways to everything else below it.

import { Ask } from "./ask.js";
import { blocks, log } from "./blocks.js";
import { Console } from "./console.js";
import { button, byId, draw, h, mark, say, settle, tint } from "./dom.js";
import { Link, TROUBLE } from "./link.js";
import { givesHash, hashWords, luck } from "./luck.js";
import { Mat } from "./mat.js";
import { panels } from "./throwing.js";

const TOAST = 5000;

let state = null;
let tab = "play";
let putAway = null;
let fresh = 0;
let reading = null;
let toast;
const unanswered = new Set();

const rotor = new Console(showResult);
const link = new Link({
  state: follow,
  rotor: ({ angle }) => rotor.turnTo(angle),
  notice: ({ text, fault }) => tell(text, fault),
  trouble: showTrouble,
});
const mat = new Mat(byId("mat"), (cell, tapped) => ask.point(cell, tapped));
const ask = new Ask(byId("ask"), mat, { link, act, use, show });

/** While a command is on its way, another about the same question could only be refused. */
async function act(command) {
  const about = command.do === "hint" ? "hint" : (command.token ?? "use");
  if (unanswered.has(about)) return;
  unanswered.add(about);
  draw(byId("toast"));
  if (command.do === "answer") putAway = state.result?.id;
  showTrouble();
  const { refusal, stale } = await link.send(command);
  unanswered.delete(about);
  if (refusal && !stale) tell(refusal, true);
  show();
}

function tell(text, fault) {
  draw(byId("toast"), h("p", { class: fault && "bad", key: Date.now() }, text));
  clearTimeout(toast);
  toast = setTimeout(() => draw(byId("toast")), TOAST);
}

/** How many lines at the end of a log were not in it before. After an undo, none. */
function added(before, now) {
  const overlaps = (length) =>
    now.slice(0, length).every((line, at) => line.text === before[before.length - length + at].text);
  let length = Math.min(before.length, now.length);
  while (!overlaps(length)) length -= 1;
  return length || !before.length ? now.length - length : 0;
}

function follow(next) {
  const news = state ? added(state.log, next.log) : 0;
  const hinted = next.prompt?.hint && next.prompt.hint.text !== state?.prompt?.hint?.text;
  const ended = next.end && !state?.end;
  const waited = state && !state.prompt;
  state = next;
  fresh = news || fresh;
  if (rotor.show(state.result)) say(`${state.result.large}. ${state.result.words}`);
  for (const line of news ? state.log.slice(-news) : []) say(line.text);
  if (ask.follow(state) && state.prompt) {
    say(`${state.prompt.title}. ${state.prompt.text}`);
    if (state.prompt.dialogue) tab = "play";
    if (waited && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(30);
  }
  if (hinted) say(state.prompt.hint.text);
  if (ended) say(`${state.end.title} ${state.end.text} ${state.series} ${state.luck.verdict}`);
  show();
}

const mayUndo = () => state.powers.some((each) => each.power === "undo");

function show() {
  if (!state) return;
  const me = state.players[state.you];
  const onMat = tab === "play" && Boolean(state.mat) && !state.luck;
  document.title = `${state.prompt ? "▶ " : ""}${me?.name ?? "Seat"} · ${state.game}`;
  document.body.className = `on-${tab}${onMat ? " on-mat" : ""}`;
  draw(
    byId("top"),
    h("h1", { class: tint({ seat: state.you }) }, mark(state.you), me?.name ?? "Watching"),
    h("p", {}, state.headline || state.game),
    state.series && h("p.series", {}, state.series),
  );
  showResult();
  showTrouble();
  byId("mat").hidden = !onMat;
  byId("page").hidden = onMat;
  if (state.mat) mat.show(state.mat, ask.marks);
  ask.draw();
  showPage(onMat);
  showFootnotes(tab === "play" && !state.end);
  showBar();
}

/** The hash stays until a person has moved, however many lines come after it in the log. */
function showFootnotes(playing) {
  const hash = !mayUndo() && state.luck_hash;
  const latest = state.log.findLast((line) => line.kind !== "heading" && !givesHash(line, hash));
  draw(byId("latest"), playing && latest?.text);
  draw(byId("hash"), playing && hashWords(hash));
}

function showPage(onMat) {
  const page = byId("page");
  const following = tab === "log" && page.scrollTop + page.clientHeight > page.scrollHeight - 2;
  if (tab === "log") draw(page, log(state.log, fresh));
  else if (tab === "play" && state.luck) draw(page, luck(state.luck, state.you));
  else draw(page, !onMat && blocks(state.blocks, tab === "play" ? state.prompt : null));
  if (following) page.scrollTo(0, page.scrollHeight);
}

function showResult() {
  if (!state) return;
  const next = (state.prompt && !state.prompt.beside_throw ? state.prompt : state.watching)?.throw;
  const away = !state.result || putAway === state.result.id;
  byId("result").hidden = tab !== "play" || (away && !next && !rotor.spinning);
  const unsealed = !(away || rotor.spinning) && state.result.sealed && panels(state.result.panels, state.result.face);
  draw(byId("result"), rotor.picture(next, away, false), unsealed);
}

function showTrouble() {
  const waiting = link.trouble === "lost" && unanswered.size > 0 && " Your answer will be sent.";
  const again = link.trouble === "crowded" && button(".quiet", "Play here", () => link.connect());
  draw(byId("trouble"), link.trouble && h("p", {}, TROUBLE[link.trouble], waiting, again));
  byId("ask").inert = ["gone", "crowded"].includes(link.trouble);
  byId("ask").setAttribute("aria-busy", unanswered.size > 0);
}

function use(power) {
  byId("sheet").close();
  tab = "play";
  settle();
  act({ do: "use", power, edition: state.edition });
}

function showBar() {
  const turnTo = (name) => {
    tab = name;
    show();
    byId("page").scrollTo(0, name === "log" ? byId("page").scrollHeight : 0);
  };
  const page = (name, label) =>
    button("", label, () => turnTo(name), {
      "aria-current": tab === name && "page",
      class: name === "play" && tab !== name && state.prompt && "asked",
    });
  const undo = mayUndo();
  draw(
    byId("bar"),
    page("play", "Play"),
    page("game", "Game"),
    page("log", "Log"),
    button(".undo", "Undo", () => undo && use("undo"), { "aria-disabled": !undo }),
    button("", "More", () => openSheet(null), { "aria-haspopup": "dialog" }),
  );
  if (byId("sheet").open) showSheet();
}

function openSheet(text) {
  reading = text;
  showSheet();
  if (!byId("sheet").open) byId("sheet").showModal();
}

function showSheet() {
  const entry = (label, onclick) => button(".option", h("b", {}, label), onclick, { key: label });
  const read = (part) => async () => openSheet(part(await link.send({ do: "read" })));
  const menu = () => [
    h(
      "div.options.rows",
      {},
      state.powers.filter((each) => each.power !== "undo").map((each) => entry(each.label, () => use(each.power))),
      entry(
        "How to play",
        read((reply) => h("p.guide", {}, reply.guide)),
      ),
      entry(
        "The whole log",
        read((reply) => log(reply.log)),
      ),
    ),
    h("p.dim", {}, state.console.text),
    h("p.dim", {}, hashWords(state.luck_hash)),
  ];
  draw(
    byId("sheet"),
    h("h2", { id: "sheet-title" }, state.name),
    h("div.body", { tabindex: 0 }, reading ?? menu()),
    button(".main", "Close", () => byId("sheet").close()),
  );
}

byId("sheet").onclick = (event) => event.target === byId("sheet") && event.offsetY < 0 && byId("sheet").close();
byId("sheet").onclose = settle;
byId("toast").onclick = () => draw(byId("toast"));
