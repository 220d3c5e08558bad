// Runs show.wasm or lessons.wasm, away from the main thread. See src/web/show.c.
import {Memory, compile, serve, simplifierImports} from './wasm.js';

const NO_SUCH_FILE = 8; // WASI's EBADF
const PROGRESS_MILLISECONDS = 50;

const memory = new Memory();
let host, hasLessons, controlsSent, lastProgress = 0;

const call = (name, ...values) => memory.call(`host_${name}`, host, ...values);
const lastError = () => memory.textAt(call('message'));

function check(result) {
  if (!result) throw new Error(lastError());
  return result;
}

const callForJson = name => JSON.parse(memory.textAt(check(call(name))));

// A module also links to file functions and to the decoders of file formats, which a show never calls.
const withStubs = (functions, stub) => new Proxy(functions, {get: (_, name) => functions[name] ?? stub});

function clock_time_get(clock, precision, address) {
  memory.view(BigUint64Array, address)[0] = BigInt(Math.round(performance.now() * 1e6));
  return 0;
}

function report_progress(done) {
  if (performance.now() - lastProgress < PROGRESS_MILLISECONDS) return;
  lastProgress = performance.now();
  postMessage({progress: [done]});
}

// Returns the list of shows. The module with the lessons is loaded only when one is wanted.
async function start(show) {
  const wantsLessons = show !== 'compare' && show !== 'view';
  if (!host || (wantsLessons && !hasLessons)) {
    const imports = {wasi_snapshot_preview1: withStubs({clock_time_get}, () => NO_SUCH_FILE),
                     host: withStubs({report_progress, ...simplifierImports(memory)}, () => 0)};
    const module = await compile(wantsLessons ? 'lessons.wasm' : 'show.wasm');
    memory.exports = (await WebAssembly.instantiate(module, imports)).exports;
    memory.exports._initialize();
    [host, hasLessons] = [memory.exports.host_create(), wantsLessons];
  }
  return callForJson('shows');
}

// Returns a warning if part of the state does not apply.
async function open({show, state, flags, pack, palette, modelName, timed}) {
  await start(show);
  call('close');
  if (pack) check(call('use_pack', pack, pack.length));
  for (const [name, value] of flags) check(call('choose', name, value));
  if (palette) call('use_palette', palette);
  check(call('open', show, modelName, timed));
  controlsSent = false;
  return call('restore', state) ? '' : lastError();
}

// An event is the name of an export and its arguments. A surface is {width, height, scale} or null.
function frame({events, elapsed, surfaces}) {
  for (const event of events) call(...event);
  call('begin_frame', elapsed);
  const addresses = surfaces.map((size, i) => size && call('surface', i, size.width, size.height, size.scale));
  const page = callForJson('draw');
  const pictures = addresses.map((address, i) => {
    const {width, height} = surfaces[i] ?? {};
    return address && {width, height, pixels: memory.view(Uint8ClampedArray, address, 4 * width * height).slice()};
  });
  const controls = controlsSent ? null : callForJson('controls');
  controlsSent = true;
  return {page, controls, pictures, transfer: pictures.filter(Boolean).map(picture => picture.pixels.buffer)};
}

serve({start, open, frame});
