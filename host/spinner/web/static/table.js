// The table's page, for a television or a stream. It sends nothing.

import { blocks, log, odds } from "./blocks.js";
import { Console } from "./console.js";
import { byId, draw, h, mark, say, tint } from "./dom.js";
import { Link, TROUBLE } from "./link.js";
import { givesHash, hashWords, luck } from "./luck.js";
import { Mat } from "./mat.js";

const LOG_LINES = 8;
const [SMALLEST, LEGIBLE, LARGEST] = [0.5, 0.75, 1.3];

let state = null;
const rotor = new Console(showResult);
const mat = new Mat(byId("mat"));
const link = new Link({
  state: show,
  rotor: ({ angle }) => rotor.turnTo(angle),
  trouble: () => draw(byId("trouble"), link.trouble && h("p", {}, TROUBLE[link.trouble])),
});

function showResult() {
  if (state)
    draw(
      byId("result"),
      rotor.picture(state.watching?.throw ?? { notation: state.end?.title ?? state.waiting }, false, true),
    );
}

/** Nobody scrolls a television, so the board shrinks to fit. To stay legible, it first sheds the panels after the forces. */
function fitBoard() {
  const board = byId("board");
  const panels = [...board.querySelectorAll(":not(.luck) > .block:not(.hand)")];
  const forces = state?.players.map(({ seat }) => panels.findIndex((each) => each.matches(`.${tint({ seat })}`)));
  const notes = panels.slice(Math.max(1, ...(forces ?? [])) + 1);
  const fits = (size) => {
    board.style.fontSize = `${size}em`;
    return board.scrollHeight <= board.clientHeight;
  };
  for (const block of panels) block.hidden = false;
  while (!fits(LEGIBLE) && notes.length) notes.pop().hidden = true;
  for (let size = LARGEST; !fits(size) && size > SMALLEST; ) size -= 0.05;
}

const isMeter = (block) => block.kind === "meter";

function show(next) {
  state = next;
  const { end, watching, waiting } = state;
  const onMat = Boolean(state.mat) && !state.luck;
  const { seat = null, title, text } = end ?? watching ?? { title: waiting };
  if (rotor.show(state.result)) say(`${state.result.large}. ${state.result.words}`);
  document.title = state.name;
  document.body.className = state.mat || state.luck ? "tall" : "";
  draw(byId("top"), h("h1", {}, state.game), h("span", {}, state.series), h("p", {}, state.headline));
  draw(byId("hash"), hashWords(state.luck_hash));
  showResult();
  draw(byId("score"), blocks(state.scores.map((score) => ({ ...score, kind: "meter" }))));
  draw(
    byId("next"),
    h(
      "div",
      { class: tint({ seat }) },
      h("h2", {}, mark(seat), title),
      h("p", {}, text),
      watching?.throw && odds(watching.throw.odds),
    ),
  );
  const latest = state.log.slice(-LOG_LINES).filter((line) => !givesHash(line, state.luck_hash));
  draw(byId("latest"), log(latest, 1));
  byId("mat").hidden = !onMat;
  if (onMat) mat.show(state.mat);
  if (state.luck) draw(byId("board"), luck(state.luck));
  else draw(byId("board"), !onMat && blocks(state.blocks.filter((block) => !isMeter(block))));
  requestAnimationFrame(fitBoard);
}

document.documentElement.classList.toggle("overlay", location.pathname.startsWith("/overlay/"));
addEventListener("resize", fitBoard);
