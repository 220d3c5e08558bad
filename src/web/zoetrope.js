// Carries time and events to page.c, and its pixels to the canvas.
// The address names the show, as in #skinning. With ?still=2.5 it opens paused at so many seconds,
// and without measured times, so that everyone who follows the link sees the same picture.
'use strict';

// As in viewer/show.h.
const [POINTER_DOWN, POINTER_MOVE, POINTER_UP, WHEEL, KEY] = [0, 1, 2, 3, 4];
const NAMED_KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Tab', 'Enter', 'Escape'];
const FIRST_NAMED_KEY = 256;

const MOST_PIXELS = 1920 * 1080;
const MOST_FILE_BYTES = 512 << 20;

const canvas = document.querySelector('canvas');
const statusLine = document.querySelector('#status');
const still = new URLSearchParams(location.search).get('still');
const links = [];
let wasm, page, showing = -1, frameRequest = 0, lastFrame = null;

// ---- Memory ----

function textAt(address) {
  const bytes = new Uint8Array(wasm.memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

// Calls `use` with the address of a copy of some bytes, or of a string.
function withCopy(data, use) {
  const bytes = typeof data === 'string' ? new TextEncoder().encode(data + '\0') : data;
  const address = wasm.malloc(bytes.length + 1) >>> 0;
  if (!address) throw new Error('out of memory');
  new Uint8Array(wasm.memory.buffer, address).set(bytes);
  use(address);
  wasm.free(address);
}

// The C library needs only the time from its system. snprintf also links it to files, never used.
const noSuchFile = () => 8;
const wasi_snapshot_preview1 = {
  fd_close: noSuchFile,
  fd_seek: noSuchFile,
  fd_write: noSuchFile,
  clock_time_get(clock, precision, address) {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(wasm.memory.buffer).setBigUint64(address, nanoseconds, true);
    return 0;
  },
};

// ---- Frames ----

function wake() {
  canvas.ariaBusy = 'true';
  frameRequest ||= requestAnimationFrame(draw);
}

function draw(now) {
  frameRequest = 0;
  const box = canvas.getBoundingClientRect();
  const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (box.width * box.height)));
  const [width, height] = [box.width, box.height].map(side => Math.max(Math.round(side * density), 1));
  const pixels = wasm.page_draw(page, (now - (lastFrame ?? now)) / 1000, width, height) >>> 0;
  statusLine.textContent = pixels ? '' : textAt(wasm.page_message(page));
  if (!pixels) return;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
  const bytes = new Uint8ClampedArray(wasm.memory.buffer, pixels, width * height * 4);
  canvas.getContext('2d').putImageData(new ImageData(bytes, width), 0, 0);

  markShowing();
  const idle = wasm.page_is_idle(page);
  lastFrame = idle ? null : now;
  canvas.ariaBusy = String(!idle);
  if (!idle) wake();
}

// ---- Shows and models ----

// The menu opens lessons by itself, so the address follows the show as well as leading it.
function markShowing() {
  const name = textAt(wasm.page_showing(page));
  const index = links.findIndex(link => link.hash === '#' + name);
  if (index === showing) return;
  showing = index;
  links.forEach((link, i) => link.ariaCurrent = i === index ? 'page' : null);
  document.title = `Zoetrope: ${name}`;
  canvas.ariaLabel = links[index].title;
  if (location.hash !== '#' + name) history.replaceState(null, '', '#' + name);
}

function holdStill() {
  if (still === null) return;
  wasm.page_event(page, KEY, 0, 0, 0, ' '.charCodeAt(0), false);
  wasm.page_seek(page, Number.isFinite(Math.fround(still)) ? Number(still) : 0);
}

function openShow() {
  const index = Math.max(links.findIndex(link => link.hash === location.hash), 0);
  if (wasm.page_open(page, index)) holdStill();
  else if (showing < 0) throw new Error(textAt(wasm.page_message(page)));
  showing = -1;
  markShowing();
  canvas.focus();
  wake();
}

async function openFile(file) {
  if (!file) return;
  try {
    if (!/\.zoe$/i.test(file.name)) {
      throw new Error('this page opens .zoe packs. Make one with ' +
                      '`zoetrope bake MODEL --technique skinned --out hero.zoe`');
    }
    if (file.size > MOST_FILE_BYTES) throw new Error('a file may be at most 512 MB');
    const bytes = new Uint8Array(await file.arrayBuffer());
    withCopy(file.name, name => withCopy(bytes, address => {
      if (wasm.page_drop(page, showing, name, address, bytes.length)) holdStill();
    }));
  } catch (error) {
    withCopy(`${file.name}: ${error.message}`, message => wasm.page_notify(page, message));
  }
  canvas.focus();
  wake();
}

// ---- Events ----

function point(kind, event, notches = 0) {
  const box = canvas.getBoundingClientRect();
  wasm.page_event(page, kind, (event.clientX - box.left) * canvas.width / box.width,
                  (event.clientY - box.top) * canvas.height / box.height, notches, 0, false);
  wake();
}

// One finger is the mouse; two pinch, which is the wheel.
function listenToPointers() {
  const pressed = new Map();
  const nowhere = {clientX: -1e5, clientY: -1e5};
  const spread = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  let pinched = false;
  canvas.onpointerdown = event => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    pinched = pressed.size > 1;
    if (!pinched) point(POINTER_DOWN, event);
  };
  canvas.onpointermove = event => {
    if (!pinched) point(POINTER_MOVE, event);
    if (!pressed.has(event.pointerId)) return;
    const before = pressed.size === 2 && spread(pressed.values());
    pressed.set(event.pointerId, event);
    if (before) point(WHEEL, event, (spread(pressed.values()) / before - 1) * 8);
  };
  canvas.onpointerup = canvas.onpointercancel = event => {
    if (!pressed.delete(event.pointerId) || pressed.size > 0) return;
    // A press far from everything ends a pinch's first finger with neither a click nor a jump.
    if (pinched) point(POINTER_DOWN, nowhere);
    point(POINTER_UP, pinched ? nowhere : event);
    pinched = false;
  };
  canvas.onpointerleave = () => pressed.size || point(POINTER_MOVE, nowhere);
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    point(WHEEL, event, -event.deltaY / (event.deltaMode ? 3 : 100));
  }, {passive: false});
}

function listenToKeys() {
  canvas.onkeydown = event => {
    // AltGr, which some keyboards need for brackets, may arrive as Ctrl with Alt.
    if (event.metaKey || event.ctrlKey !== event.altKey) return;
    const named = NAMED_KEYS.indexOf(event.key);
    if (named < 0 && !/^[ -~]$/.test(event.key)) return;
    const key = named < 0 ? event.key.toLowerCase().charCodeAt(0) : FIRST_NAMED_KEY + named;
    if (wasm.page_event(page, KEY, 0, 0, 0, key, event.shiftKey)) event.preventDefault();
    wake();
  };
}

function listenToFiles() {
  const picker = document.querySelector('input');
  document.querySelector('button').onclick = () => picker.click();
  picker.onchange = () => openFile(picker.files[0]).then(() => picker.value = '');
  document.ondragover = event => event.preventDefault();
  document.ondrop = event => {
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  };
}

async function start() {
  statusLine.textContent = 'Loading…';
  const code = await (await fetch('zoetrope.wasm')).arrayBuffer();
  wasm = (await WebAssembly.instantiate(code, {wasi_snapshot_preview1})).instance.exports;
  wasm._initialize();
  page = wasm.page_create(still === null);
  statusLine.textContent = '';
  for (let i = 0; wasm.show_name(i); i++) {
    const name = textAt(wasm.show_name(i));
    links.push(Object.assign(document.createElement('a'), {
      href: '#' + name,
      textContent: name === 'menu' ? 'lessons:' : name,
      title: textAt(wasm.show_summary(i)),
    }));
  }
  document.querySelector('button').before(...links);
  openShow();
  onhashchange = openShow;
  new ResizeObserver(wake).observe(canvas);
  listenToPointers();
  listenToKeys();
  listenToFiles();
}

start().catch(error => {
  console.error(String(error));
  statusLine.textContent = location.protocol === 'file:'
      ? 'A browser loads WebAssembly only from a server. In this folder, run: python3 -m http.server'
      : `Zoetrope could not start (${error.message}). It needs a browser with WebAssembly SIMD.`;
});
