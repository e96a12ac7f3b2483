// Keeps the screen on. A browser lets go whenever the page is hidden, and some will only agree during a tap.

let lock, video;

/** Plain HTTP gets no wake lock, but browsers stay awake for a live video, however small. */
function playVideo() {
  if (!video) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    const pen = canvas.getContext("2d");
    video = Object.assign(document.createElement("video"), {
      className: "awake",
      ariaHidden: "true",
      muted: true,
      playsInline: true,
    });
    video.srcObject = canvas.captureStream?.() ?? null;
    document.body.append(video);
    setInterval(() => pen.fillRect(0, 0, 2, 2), 1000);
  }
  video.play().catch(() => null);
}

async function hold() {
  if (document.hidden || (lock && !lock.released)) return;
  if (navigator.wakeLock) lock = await navigator.wakeLock.request("screen").catch(() => null);
  else playVideo();
}

export function stayAwake() {
  addEventListener("click", hold);
  document.addEventListener("visibilitychange", hold);
}
