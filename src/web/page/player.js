// Plays one show: asks the worker for frames, puts them on the page, and sends the user's input back.
import {makeControls} from './controls.js';
import {definitions, find, setText} from './dom.js';
import {beginTask, showMessage} from './notices.js';
import {fitPanels, showPanels, showPictures, surfaceSizes} from './panels.js';
import {Cancelled, WorkerHandle} from './worker.js';

const ARROWS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
const FIRST_ARROW = 256; // as in src/viewer/show.h
const COMMON_KEYS = [['Arrows', 'Turn the camera'], ['+ −', 'Zoom'], ['Space', 'Pause or play'],
                     [', .', 'One frame back or forward'], ['[ ]', 'Slower or faster'],
                     ['R', 'Reset, and let it play itself'], ['Esc', 'Back to the menu of lessons']];

const worker = new WorkerHandle('show-worker.js');
let events = []; // input that waits for the next frame
let showValues, lastTime = null, task = null;
let opening = 0; // counts the shows, so that a late frame of an old one is dropped
let isOpen = false, isOpening = false, running = false, stale = false;

// `page` is the last frame's description, or null while no show is open. main.js sets the hooks.
export const player = {page: null, controls: [], onFrame() {}, onCancel() {}, onLeave() {},
                       linkTo: name => `#${name}`};

export function send(...event) {
  if (!player.page) return;
  events.push(event);
  wake();
}

export const setNamed = (name, value) => send('set', name, String(value));

export function chosen(name) {
  const index = player.controls.findIndex(control => control.name === name);
  return player.page && index >= 0 ? player.controls[index].choices[player.page.values[index].value] : undefined;
}

// The look or the target of the comparison or the viewer, as flags.
export function lookFlags() {
  const [look, target] = [chosen('look'), chosen('target')];
  if (!['compare', 'view'].includes(player.page?.name)) return [];
  return target !== 'none' ? [['target', target]] : look !== 'clean' ? [['look', look]] : [];
}

function endTask() {
  task?.end();
  task = null;
}

function cancel() {
  worker.stop();
  endTask();
  player.onCancel();
}

// ---- Frames ----

function useControls(controls) {
  const focused = document.activeElement.closest('.control') && document.activeElement.name;
  player.controls = controls;
  showValues = makeControls(controls, setNamed);
  if (focused) document.getElementsByName(focused)[0]?.focus();
  const shortcuts = controls.filter(({key}) => key).map(({key, label}) => [key.toUpperCase(), label]);
  find('#keys').replaceChildren(...definitions([...COMMON_KEYS, ...shortcuts]));
}

function showTransport(page) {
  const clock = `${page.seconds.toFixed(2)} / ${page.length.toFixed(2)} s`;
  Object.assign(find('#time'), {max: page.length}, {value: page.seconds, disabled: page.length === 0});
  find('#time').setAttribute('aria-valuetext', clock);
  setText(find('#clock'), clock);
  setText(find('#play'), page.paused ? 'Play' : 'Pause');
  if (find('#speed').value !== String(page.speed)) find('#speed').value = page.speed;
}

function showFrame({page, controls, pictures}) {
  if (player.page && page.name !== player.page.name) { // a key has opened a lesson from the menu
    detach();
    return player.onLeave(page.name);
  }
  player.page = page;
  if (controls) useControls(controls);
  // While newer input is on its way, these values would move a control back under the user's hand.
  if (events.length === 0) {
    showValues(page.values);
    showTransport(page);
  }
  find('#transport').hidden = page.panels.some(panel => panel.opens);
  setText(find('#subtitle'), page.subtitle);
  setText(find('#hint'), page.help);
  // A caption is read out when the user has changed it, but not each time that the script does.
  find('#caption').setAttribute('aria-live', page.scripted ? 'off' : 'polite');
  setText(find('#caption'), page.caption);
  if (page.message) showMessage(page.message);
  const remade = showPanels(page.panels, {send, linkTo: player.linkTo});
  // New text can change the room for a picture, and a still one must then be drawn again.
  const misfits = (size, i) => pictures[i] && (size?.width !== pictures[i].width || size.height !== pictures[i].height);
  stale ||= remade || (page.idle && surfaceSizes(false).some(misfits));
  showPictures(pictures);
  if (!page.busy) endTask();
  player.onFrame(page);
}

function reportProgress(done) {
  task ??= beginTask('Baking', cancel);
  task.report(done);
}

async function run() {
  running = true;
  while (stale || (player.page && !player.page.idle)) {
    const now = await new Promise(requestAnimationFrame), mine = opening;
    if (!isOpen) break;
    const request = {events, elapsed: (now - (lastTime ?? now)) / 1000, surfaces: surfaceSizes(player.page?.idle === false && !player.page.paused)};
    [events, stale, lastTime] = [[], false, now];
    try {
      const frame = await worker.call('frame', request, reportProgress);
      if (mine === opening) showFrame(frame);
    } catch (error) {
      if (mine !== opening) continue;
      closeShow();
      if (!(error instanceof Cancelled)) showMessage(error.message);
    }
  }
  [running, lastTime] = [false, null];
  find('main').setAttribute('aria-busy', isOpening);
}

function wake() {
  if (!isOpen) return;
  stale = true;
  find('main').setAttribute('aria-busy', true);
  if (!running) run();
}

// ---- Shows ----

// Loads the code for that show, and returns the shows that it has.
export async function loadShows(show) {
  if (task) { // a bake for the old show may take long
    detach();
    worker.stop();
  }
  const loading = beginTask('Loading');
  try {
    return await worker.call('start', show);
  } finally {
    loading.end();
  }
}

function detach() {
  opening++;
  [isOpen, stale, events, player.page] = [false, false, [], null];
  endTask();
}

export function closeShow() {
  detach();
  useControls([]);
  showPanels([], {});
  for (const part of ['#subtitle', '#caption', '#hint']) setText(find(part), '');
  find('#transport').hidden = true;
}

// Returns a warning, or ''. It throws if the show cannot be opened.
export async function openShow(request) {
  detach();
  const mine = opening;
  isOpening = true;
  find('main').setAttribute('aria-busy', true);
  task = beginTask('Baking', cancel);
  try {
    const warning = await worker.call('open', request, reportProgress);
    if (mine !== opening) throw new Cancelled();
    endTask();
    isOpen = true;
    wake();
    return warning;
  } catch (error) {
    if (mine === opening) closeShow();
    throw error;
  } finally {
    if (mine === opening || !task) isOpening = false;
    find('main').setAttribute('aria-busy', isOpening || running);
  }
}

// ---- Input ----

function pressKey(event) {
  const onPicture = event.target instanceof HTMLCanvasElement, arrow = ARROWS.indexOf(event.key);
  // AltGr, which some keyboards need for brackets, may arrive as Ctrl with Alt.
  if (event.metaKey || event.ctrlKey !== event.altKey) return;
  if (!onPicture && (arrow >= 0 || !event.target.matches('body, h1'))) return;
  const key = event.key.toLowerCase();
  if (key === 'h' || key === '?') find('#help').open = !find('#help').open;
  else if (key === 'p') find('#switches').open = !find('#switches').open;
  else if (arrow >= 0) send('press', FIRST_ARROW + arrow, false);
  else if (/^[ -~]$/.test(key)) send('press', key.charCodeAt(0), event.shiftKey);
  else return;
  event.preventDefault();
}

document.addEventListener('keydown', pressKey);
find('#play').onclick = () => send('press', ' '.charCodeAt(0), false);
find('#reset').onclick = () => send('restore', '');
find('#speed').onchange = event => setNamed('speed', event.target.value);
find('#time').oninput = event => {
  setNamed('paused', 1);
  setNamed('time', event.target.value);
};

function resized() {
  fitPanels();
  wake();
}
addEventListener('resize', resized);
new ResizeObserver(() => requestAnimationFrame(resized)).observe(find('#scene'));
