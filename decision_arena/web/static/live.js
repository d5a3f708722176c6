// Keeps the page up to date without losing its place. The server draws every page; this only swaps what differs.

const drawnAs = new WeakMap();
const notice = document.getElementById("offline");
let stream = null;
let latest = 0;
let busy = 0;

function remember(element) {
  drawnAs.set(element, element.outerHTML);
  if (element.hasAttribute("data-live")) [...element.children].forEach(remember);
}

// An element that the server drew the same is left alone, with whatever was typed or opened in it.
function merge(old, fresh) {
  if (drawnAs.get(old) === drawnAs.get(fresh)) return old;
  if (!old.hasAttribute("data-live") || !fresh.hasAttribute("data-live")) return fresh;
  drawnAs.set(old, drawnAs.get(fresh));
  for (const name of old.getAttributeNames()) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const known = new Map([...old.children].map((child) => [child.id || drawnAs.get(child), child]));
  const wanted = [...fresh.children].map((child) => {
    const key = child.id || drawnAs.get(child);
    const twin = known.get(key);
    known.delete(key);
    return twin ? merge(twin, child) : child;
  });
  const kept = new Set(wanted);
  for (const child of [...old.children]) if (!kept.has(child)) child.remove();
  wanted.forEach((child, at) => old.children[at] === child || old.insertBefore(child, old.children[at] ?? null));
  return old;
}

function draw(text, asked) {
  const fresh = new DOMParser().parseFromString(text, "text/html");
  const page = fresh.getElementById("page");
  const focused = document.activeElement?.id;
  const before = document.querySelector("[data-focus]");
  const wasAtEnd = scrollY > 0 && innerHeight + scrollY > document.body.scrollHeight - 400;
  const firstNew = [...page.querySelectorAll("#feed > article")].find(({ id }) => !document.getElementById(id));
  const isFollowing = document.getElementById("feed") && (wasAtEnd || document.getElementById("player"));
  remember(page);
  merge(document.getElementById("page"), page);
  document.title = fresh.title;
  const error = asked && document.getElementById("error");
  const arrived = document.querySelector("[data-focus]");
  if (error) error.focus();
  else if (arrived && arrived !== before) arrived.focus({ preventScroll: true });
  else if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus({ preventScroll: true });
  if (isFollowing) firstNew?.scrollIntoView();
  settle();
}

function settle() {
  for (const column of document.querySelectorAll("[data-tail]")) column.scrollTop = column.scrollHeight;
  document.dispatchEvent(new Event("drawn"));
  listen();
}

// `asked` is true when the user's own action, and not a change on the server, calls for the page.
export async function load(address, options = {}, asked = true) {
  const number = ++latest;
  stream?.close();
  busy += asked;
  try {
    const response = await fetch(address, options);
    const text = await response.text();
    if (number !== latest) return response;
    notice.hidden = true;
    if (response.redirected || options.method !== "POST") {
      const isElsewhere = new URL(response.url).pathname !== location.pathname;
      history[isElsewhere && asked ? "pushState" : "replaceState"](null, "", response.url);
      if (isElsewhere) scrollTo(0, 0);
    }
    draw(text, asked);
    return response;
  } catch {
    notice.hidden = false;
    setTimeout(listen, 1000);
  } finally {
    busy -= asked;
  }
}

// A hidden tab lets go of its stream, since a browser allows a site only six connections.
function listen() {
  stream?.close();
  const address = document.getElementById("page").dataset.events;
  if (!address || document.hidden) return;
  const source = (stream = new EventSource(address));
  source.onopen = () => (notice.hidden = true);
  source.onmessage = () => busy || load(location.href, {}, false);
  source.onerror = () => {
    notice.hidden = false;
    if (source.readyState === EventSource.CLOSED) setTimeout(listen, 3000);
  };
}

let opener = "";
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-swap]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await load(link.href);
  if (link.hasAttribute("data-escape")) document.getElementById(opener)?.focus();
  else opener = link.id;
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.isComposing) document.querySelector("[data-escape]")?.click();
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.hasAttribute("data-swap")) return;
  event.preventDefault();
  if (form.ariaBusy || (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm))) return;
  const body = new URLSearchParams(new FormData(form, submitter));
  const address = form.getAttribute("action");
  if (form.getAttribute("method") === "get") return load(`${address}?${body}`);
  form.ariaBusy = "true";
  const response = await load(address, { method: "POST", body });
  form.ariaBusy = null;
  if (response?.ok) form.reset();
});

addEventListener("popstate", () => load(location.href, {}, false));
addEventListener("pagehide", () => stream?.close());
document.addEventListener("visibilitychange", listen);
remember(document.getElementById("page"));
settle();
document.getElementById("error")?.focus();

// One at a time, so that a long history does not keep the server busy.
(async () => {
  for (const link of document.querySelectorAll("[data-load]")) {
    const response = await fetch(link.dataset.load);
    if (response.ok) link.innerHTML = await response.text();
  }
})();
