// The tournament's clocks, and playing a replay step by step.

import { load } from "./live.js";

const firstSeen = new WeakMap();
let isPlaying = false;
let timer = 0;

function tick() {
  for (const clock of document.querySelectorAll(".clock[data-from]")) {
    if (!firstSeen.has(clock)) firstSeen.set(clock, Date.now() / 1000);
    const { from, to, seconds, began } = clock.dataset;
    const share = Math.min(Math.max((Date.now() / 1000 - (began || firstSeen.get(clock))) / seconds, 0), 1);
    const left = Math.round(from - share * (from - to));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

function schedule() {
  clearTimeout(timer);
  const [player, play, position, forward] = ["player", "play", "position", "forward"].map((id) => document.getElementById(id));
  if (!player) return;
  isPlaying &&= Number(position.value) < Number(position.max);
  play.textContent = isPlaying ? play.dataset.pause : play.dataset.play;
  if (isPlaying) timer = setTimeout(() => load(forward.href), player.dataset.seconds * 1000);
}

document.addEventListener("drawn", () => {
  tick();
  schedule();
});
document.addEventListener("click", ({ target }) => {
  if (target.id !== "play") return;
  isPlaying = !isPlaying;
  const position = document.getElementById("position");
  if (isPlaying && position.value === position.max) load("?at=1");
  else schedule();
});
document.addEventListener("change", ({ target }) => target.id === "position" && target.form.requestSubmit());
setInterval(tick, 200);
tick();
