// The page. Its state is the address: every change makes a new address, and go() brings the model,
// the show and the form into line with it. If that fails, the old address stays.
import {hashOf, isTimed, readAddress, startingState, wordsOf} from './address.js';
import {commandLine, copyable, element, find, setText} from './dom.js';
import * as disk from './files.js';
import {clearMessage, showMessage} from './notices.js';
import {closeShow, loadShows, lookFlags, openShow, player} from './player.js';
import {download, operandsOf, preloadTool, readModel} from './tool.js';
import {Cancelled} from './worker.js';

// These flags matter only to a download. The others also change what is shown.
const DOWNLOAD_FLAGS = ['technique', 'format', 'clip', 'fit', 'ram', 'budget', 'engine', 'max-sheet', 'doom-frames'];
// These change the model itself, or name a file, so the program must read it again.
const MODEL_FLAGS = ['cell', 'palette', 'hide', 'only', 'attach', 'locator', 'turn', 'scale', 'clips-from', 'cut', 'once', 'in-place'];
const ADDRESS_MILLISECONDS = 250; // browsers limit how often the address may change

const app = {
  address: {show: '', state: '', model: '', flags: []},
  files: [],
  loaded: {}, // the result of readModel(), with the key and the files that it was read from
  change: (changes, newFiles = []) => go({...changes}, {history: changes.show || changes.model ? 'pushState' : 'replaceState', newFiles}),
  attempt,
};
let shows = [], queue = Promise.resolve(), addressTimer = 0;
let form = null; // export.js, once it has been asked for
let settled = null; // the last view that was complete
let wanted = null; // the address of a link whose model the user has still to open

const shownFlags = flags => flags.filter(([name]) => !DOWNLOAD_FLAGS.includes(name));
const modelFlags = flags => flags.filter(([name]) => MODEL_FLAGS.includes(name));
const linkTo = show => hashOf({...app.address, show, state: ''});
// In the order of the menu, which groups them by subject.
const lessons = () => [...new Set(shows.map(show => show.subject))].filter(Boolean)
    .flatMap(subject => shows.filter(show => show.subject === subject));
const isLesson = name => lessons().some(lesson => lesson.name === name);

async function attempt(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Cancelled)) showMessage(error.message);
  }
}

// ---- The frame around the show ----

function showHeading() {
  const {show, model} = app.address;
  const title = shows.find(({name}) => name === show)?.title ?? 'Zoetrope';
  setText(find('h1'), title);
  document.title = `Zoetrope: ${show}`;
  find('#built-in').hidden = !model;
  for (const link of document.querySelectorAll('[data-show]')) {
    link.href = linkTo(link.dataset.show);
    if (link.dataset.show === (isLesson(show) ? 'menu' : show)) link.setAttribute('aria-current', 'page');
    else link.removeAttribute('aria-current');
  }
  const place = lessons().findIndex(({name}) => name === show);
  const [before, after] = [place - 1, place + 1].map(i => lessons()[i] ?? {name: 'menu', title: 'All lessons'});
  find('#neighbours').hidden = place < 0;
  Object.assign(find('#previous'), {href: linkTo(before.name), rel: 'prev', textContent: `← ${before.title}`});
  Object.assign(find('#next'), {href: linkTo(after.name), rel: 'next', textContent: `${after.title} →`});
}

function writeAddress(method = 'replaceState') {
  clearTimeout(addressTimer);
  addressTimer = 0;
  if (location.hash !== hashOf(app.address)) history[method](null, '', hashOf(app.address));
}

player.linkTo = linkTo;
player.onLeave = show => app.change({show, state: ''});
player.onFrame = page => {
  if (!page.busy) settled = {address: {...app.address}, files: app.files};
  if (page.state === app.address.state) return;
  app.address.state = page.state;
  addressTimer ||= setTimeout(writeAddress, ADDRESS_MILLISECONDS);
  form?.showCommand();
};

// Goes back to the last view that was complete, or else to one that needs no baking.
player.onCancel = () => {
  const back = settled ?? {address: {show: 'view', state: ''}, files: app.files};
  go(back.address, {files: back.files, reopen: true});
};

// ---- Going to an address ----

async function load(address, files) {
  const flags = modelFlags(address.flags), key = JSON.stringify([address.model, flags]);
  const isPlain = !address.model && flags.length === 0;
  if (key === app.loaded.key && files === app.loaded.files && (app.loaded.about || !form)) return app.loaded;
  const loaded = isPlain && !form ? {} : await readModel(files, address.model, flags);
  if (loaded.warnings) showMessage(loaded.warnings);
  // The lessons have extras for the built-in character, which they use when given no model.
  return {...loaded, pack: isPlain ? null : loaded.pack, key, files};
}

function offerReload(error) {
  showMessage(error.message, element('button', {onclick: () => location.reload()}, 'Try again'));
  throw new Cancelled();
}

async function open(address, loaded) {
  const warning = await openShow({
    show: address.show, state: startingState(address.state), flags: shownFlags(address.flags), pack: loaded.pack,
    palette: loaded.palette, modelName: disk.nameOf(address.model), timed: isTimed,
  });
  if (warning) showMessage(`Part of this view does not apply: ${warning}`);
}

async function arrive(asked, {history = 'replaceState', files = app.files, newFiles = [], reopen = false}) {
  const before = {...app}, address = {...app.address, ...asked};
  if (newFiles.length) files = [...new Map([...files, ...newFiles])];
  if (history === 'pushState') writeAddress();
  if (address.model && !files.some(([path]) => path === address.model)) files = await disk.keptFiles();
  if (address.model && !files.some(([path]) => path === address.model)) {
    showMessage(`This view is of ${address.model}, which is not in this browser. Open that file to see it.`);
    wanted = {...address};
    Object.assign(address, asked = {model: '', flags: [], state: ''});
  }
  const loaded = await load(address, files);
  const keyOf = ({show, flags}) => JSON.stringify([show, shownFlags(flags)]);
  reopen ||= !player.page || 'state' in asked || loaded.pack !== app.loaded.pack || keyOf(address) !== keyOf(app.address);
  address.state = asked.state ?? app.address.state; // the show has played on while the model was read
  if (reopen) {
    shows = await loadShows(address.show).catch(offerReload);
    if (!shows.some(({name}) => name === address.show)) Object.assign(address, {show: 'compare', state: ''});
  }
  Object.assign(app, {address, files, loaded});
  try {
    if (reopen) await open(address, loaded);
  } catch (error) {
    if (error instanceof Cancelled) return;
    if (address.show === before.address.show && address.model === before.address.model && settled) {
      Object.assign(app, before); // a bad choice
      await open(before.address, before.loaded);
      throw error;
    }
    const builtIn = element('button', {onclick: useBuiltIn}, 'Use the built-in character');
    showMessage(error.message, address.model && builtIn);
  }
  writeAddress(history);
  if (files !== before.files) disk.keepFiles(files);
  if (before.address.show && address.show !== before.address.show) {
    find('h1').focus();
    scrollTo(0, 0);
  }
}

// Changes are made one at a time, in the order that they were asked for.
function go(changes, options = {}) {
  return queue = queue.then(async () => {
    document.body.dataset.going = true;
    clearMessage();
    await attempt(() => arrive(changes, options));
    if (player.page) writeAddress();
    showHeading();
    if (app.loaded.about) form?.showForm(app);
    delete document.body.dataset.going;
  });
}

function followAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  closeShow(); // so that no late frame writes the old state over the new address
  return go(readAddress());
}

// ---- Models ----

function useBuiltIn() {
  return go({model: '', state: '', flags: []}, {history: 'pushState', files: []});
}

function explainConversion(path) {
  const name = disk.nameOf(path);
  const command = !/\.blend$/i.test(name) && copyable(commandLine(['convert', disk.asOperand(name), '--out', `${disk.stemOf(name)}.glb`]));
  showMessage(`${name} must be converted to GLB first. In Blender, import or open it, and choose ` +
              `File > Export > glTF 2.0.${command ? ' Or, with Zoetrope installed, run:' : ''}`, command);
}

function askForCell(path, proceed) {
  const input = element('input', {type: 'text', name: 'cell-size', placeholder: '32x48', 'aria-label': 'Size of one cell'});
  const onsubmit = event => {
    event.preventDefault();
    proceed([['cell', input.value.trim()]]);
  };
  showMessage(`${disk.nameOf(path)} is read as a grid of sprites. How large is one cell, in pixels?`,
              element('form', {className: 'buttons', onsubmit}, input, element('button', {className: 'primary'}, 'Open')));
  input.focus();
}

function openFiles(files) {
  const [model] = disk.candidates(files);
  if (!model) return showMessage('There is no file in that.');
  if (disk.needsConverting(model)) return explainConversion(model);
  const show = app.address.show === 'menu' ? 'compare' : app.address.show;
  const proceed = flags => go(wanted?.model === model ? wanted : {show, model, state: '', flags}, {history: 'pushState', files});
  return disk.isImage(model) ? askForCell(model, proceed) : proceed([]);
}

function listenToFiles() {
  for (const [button, input] of [['#open-files', '#files'], ['#open-folder', '#folder']].map(pair => pair.map(find))) {
    button.onclick = () => {
      preloadTool();
      input.click();
    };
    input.onchange = () => {
      openFiles(disk.pickedFiles(input));
      input.value = '';
    };
  }
  const highlight = on => document.body.classList.toggle('dropping', on);
  document.ondragenter = preloadTool;
  document.ondragleave = () => highlight(false);
  document.ondragover = event => {
    event.preventDefault();
    highlight(true);
  };
  document.ondrop = event => {
    event.preventDefault();
    highlight(false);
    if (event.dataTransfer.types.includes('Files')) attempt(async () => openFiles(await disk.droppedFiles(event.dataTransfer)));
  };
  find('#built-in').onclick = useBuiltIn;
}

// ---- Downloads ----

function savePicture(extension) {
  const {show, model, flags} = app.address, {state, loopSeconds} = player.page;
  const name = `${disk.stemOf(model || 'zoe').replace(/^[-.]+/, '')}-${show}${extension}`;
  const words = ['compare', ...operandsOf(model), ...wordsOf([...shownFlags(flags), ...lookFlags()]), '--out', name];
  return attempt(() => download(app.files, words, 'tool_picture', [show, `${state}&time=${loopSeconds}`]));
}

async function toggleForm() {
  const aside = find('#export'), opening = aside.hidden;
  if (opening) {
    form ??= await import('./export.js').catch(() => {
      throw new Error('The form could not be downloaded. Check the connection, and reload.');
    });
    await go({});
    if (!app.loaded.about) return;
  }
  aside.hidden = !opening;
  find('#toggle-export').setAttribute('aria-expanded', opening);
  if (opening) aside.querySelector('h2').focus();
}

function pressEscape(event) {
  if (event.key !== 'Escape') return;
  if (find('#message').firstChild) clearMessage();
  else if (isLesson(app.address.show)) app.change({show: 'menu', state: ''});
}

function start() {
  find('#loading').remove();
listenToFiles();
  find('#save-png').onclick = () => savePicture('.png');
  find('#save-gif').onclick = () => savePicture('.gif');
  find('#toggle-export').onclick = () => attempt(toggleForm);
  document.addEventListener('keydown', pressEscape);
  // The address is brought up to date before a link leaves it, so that Back returns to this view.
  document.addEventListener('click', event => event.target.closest('a') && writeAddress(), true);
  // Unlike `hashchange`, this comes at once, before a timer can write over the new address.
  addEventListener('popstate', followAddress);
  followAddress();
}

start();
