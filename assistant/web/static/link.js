// The line to the table: its latest picture, and what this phone asks of it.

import { byId, redraw } from "./dom.js";

const SILENCE_MS = 12000; // the table sends a picture every five seconds
const RETRY_MS = 1000;
const UNREACHABLE = { status: "refused", said: "I can't reach the table." };

export const link = { table: null, receivedAt: 0, state: "joining" }; // or "live", "cut off", "turned away"
let events, retry, toastTimer;
let lastOrder = Promise.resolve();

export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, 4000 + 50 * text.length, "");
}

function become(state) {
  link.state = state;
  redraw();
}

export function follow() {
  events?.close();
  clearTimeout(retry);
  events = new EventSource("/api/events");
  retry = setTimeout(lost, SILENCE_MS);
  events.onerror = lost;
  events.onmessage = ({ data }) => {
    clearTimeout(retry);
    retry = setTimeout(lost, SILENCE_MS);
    [link.table, link.receivedAt] = [JSON.parse(data), Date.now()];
    become("live");
  };
}

/** A stream that fails does not say why, so a plain request finds out whether the table still knows this phone. */
async function lost() {
  const failed = events;
  failed.close();
  clearTimeout(retry);
  retry = setTimeout(follow, RETRY_MS);
  if (link.table) become("cut off");
  const response = await fetch("/api/hello").catch(() => null);
  if (events !== failed) return;
  if (response?.status === 401) clearTimeout(retry);
  become(response?.status === 401 ? "turned away" : "cut off");
}

/** A sleeping phone's connection dies with no word, so waking always makes a new one. */
function wake() {
  if (events && !document.hidden && link.state !== "turned away") follow();
}
addEventListener("online", wake);
addEventListener("pageshow", wake);
addEventListener("offline", () => events && lost());
document.addEventListener("visibilitychange", wake);

export async function request(path, body) {
  try {
    return await (await fetch(`/api/${path}`, body && { method: "POST", body: JSON.stringify(body) })).json();
  } catch {
    return UNREACHABLE;
  }
}

export const failed = (answer) => ["refused", "unknown"].includes(answer.status);

/** Whether it was taken. If not, the reason is shown. */
export async function post(path, body) {
  const answer = await request(path, body);
  toast(failed(answer) ? answer.said : "");
  return !failed(answer);
}

/** Orders go one at a time, so that they arrive as they were tapped. */
export function order(what) {
  const tap = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const stalled = new Promise((resolve) => setTimeout(resolve, SILENCE_MS));
  return (lastOrder = Promise.race([lastOrder, stalled]).then(() => post("order", { ...what, tap })));
}

const weighed = new Map();

/** What the table would say to an order that is still being put together; null until it has answered. */
export function weigh(what) {
  const key = JSON.stringify([what, link.table.stamps.moment]);
  if (!weighed.has(key)) {
    if (weighed.size > 200) weighed.clear();
    weighed.set(key, null);
    request("plan", what).then((answer) =>
      answer === UNREACHABLE ? weighed.delete(key) : (weighed.set(key, answer), redraw()),
    );
  }
  return weighed.get(key);
}

/** Something fetched, and fetched again when `version` changes. It is null until it first arrives. */
export function remote() {
  let [value, wanted] = [null, null];
  return (path, version = "") => {
    const key = `${path} ${version}`;
    if (wanted !== key) {
      wanted = key;
      request(path).then((answer) => {
        if (wanted !== key) return;
        if (answer === UNREACHABLE) wanted = null;
        else ((value = answer), redraw());
      });
    }
    return value;
  };
}

export function upload(file, onProgress) {
  return new Promise((resolve) => {
    const sending = new XMLHttpRequest(); // fetch cannot tell how far an upload has got
    sending.open("POST", `/api/songs?name=${encodeURIComponent(file.name)}`);
    sending.responseType = "json";
    sending.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    sending.onloadend = () => resolve(sending.response ?? UNREACHABLE);
    sending.send(file);
  });
}
