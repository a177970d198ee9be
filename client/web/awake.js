// Keeps the screen on. The Wake Lock API exists only under HTTPS, so on a LAN a blank video plays.
//
// What each engine asks of that video:
// - Blink (VideoWakeLock::ShouldBeActive): that it is audible, or fills a fifth of the window.
// - WebKit (HTMLMediaElement::shouldDisableSleep): a sound track, no muting, and no `loop`.
//
// art/blank.mp4 is twenty seconds of black and silence, from
//   ffmpeg -f lavfi -i color=black:s=64x64:r=1 -f lavfi -i anullsrc=r=8000:cl=mono -t 20
//     -profile:v baseline -pix_fmt yuv420p -bsf:v filter_units=remove_types=6 -movflags +faststart

const REWIND_AFTER_SECONDS = 10;

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  follow();
}

/** A browser may refuse until there is a tap, and lets go whenever the page is hidden. */
function follow() {
  const isOn = isWanted && !document.hidden;
  if ("wakeLock" in navigator) holdLock(isOn);
  else if (isOn) playVideo();
  else video?.pause();
}

/** @param {boolean} isOn */
function holdLock(isOn) {
  const before = lock;
  lock = (async () => {
    const held = await before;
    if (isOn && held?.released === false) return held;
    await held?.release();
    return isOn ? navigator.wakeLock.request("screen").catch(() => null) : null;
  })();
}

function playVideo() {
  video ??= blankVideo();
  if (video.paused) video.play().catch(() => {});
}

function blankVideo() {
  const made = Object.assign(document.createElement("video"), {
    className: "awake",
    src: "art/blank.mp4",
    playsInline: true,
    disableRemotePlayback: true,
    // Even silence, unless it is muted, stops the music that an Android phone is playing.
    muted: !navigator.vendor.startsWith("Apple"),
    ontimeupdate() {
      if (made.currentTime > REWIND_AFTER_SECONDS) made.currentTime = 0;
    },
  });
  made.setAttribute("aria-hidden", "true");
  Object.assign(Reflect.get(navigator, "audioSession") ?? {}, { type: "ambient" }); // An iPhone's.
  document.documentElement.append(made); // Outside the body, which is redrawn.
  return made;
}

for (const event of ["click", "keydown", "visibilitychange"]) addEventListener(event, follow, true);
