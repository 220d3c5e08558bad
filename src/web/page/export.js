// The form for preparing, baking and downloading. Its fields are made from the program's own table of
// flags, and a download runs exactly the command line that the form shows.
import {valuesOf, wordsOf} from './address.js';
import {commandLine, copyable, element, find, setText} from './dom.js';
import {candidates, isImage, pickedFiles, stemOf} from './files.js';
import {chosen, lookFlags, player, setNamed} from './player.js';
import {download, operandsOf} from './tool.js';

const FORMAT_TITLES = {
  '.glb': 'glTF (.glb)', '.json': 'Sheet (.json, .png)', '.png': 'Engine sheet (.png)', '.aseprite': 'Aseprite', '.tres': 'Godot (.tres)',
  '.md2': 'Quake 2 (.md2)', '.md3': 'Quake 3 (.md3)', '.zoe': 'Pack (.zoe)', '.h': 'Pack in C (.h)',
};
const LIMITS = ['fit', 'ram', 'budget'];
const TICKED_EDITS = ['hide', 'only', 'clips-from']; // these have lists instead of text fields
const REPEATABLE = ['attach', 'locator', 'cut', 'once'];

const form = find('#export');
let app; // from main.js: the address, the files and the model, and the ways to change them

const flagNamed = wanted => app.loaded.about.flags.find(({name}) => name === wanted);
const given = name => valuesOf(app.address.flags, name);
const sentence = text => text[0].toUpperCase() + text.slice(1);

function setFlag(name, values, newFiles) {
  const others = app.address.flags.filter(([other]) => other !== name);
  return app.change({flags: [...others, ...values.map(value => [name, value])]}, newFiles);
}

function technique() {
  const {techniques, technique: own} = app.loaded.about;
  return techniques.find(({name}) => name === given('technique')[0]) ?? techniques.find(({name}) => name === own);
}

const format = () => technique().formats.find(extension => extension === given('format')[0]) ?? technique().formats[0];

// ---- Command lines ----

function commonWords(suits) {
  const flags = app.address.flags.filter(([name]) => flagNamed(name) && suits(flagNamed(name)));
  return [...operandsOf(app.address.model), ...wordsOf([...flags, ...lookFlags()])];
}

const outputName = suffix => `${stemOf(app.address.model || 'zoe').replace(/^[-.]+/, '')}-${suffix}`;

function bakeWords() {
  const {name} = technique();
  const suits = flag => flag.name !== 'technique' && flag.techniques.includes(name);
  return ['bake', ...commonWords(suits), '--technique', name, '--out', outputName(name + format())];
}

function reportWords() {
  const clips = given('clip').length || app.loaded.about.clips.length < 2 ? [] : ['--clip', 'all'];
  const suits = flag => flag.name !== 'technique' && !flag.exportOnly;
  return ['compare', ...commonWords(suits), ...clips, '--out', outputName('report.html')];
}

async function runCommand(words) {
  setText(find('#log'), '');
  await app.attempt(async () => {
    const log = await download(app.files, words);
    setText(find('#log'), log);
  });
}

// ---- Fields ----

function field(label, input, help) {
  return element('label', {className: 'field'}, label, input, help && element('small', {}, sentence(help)));
}

function menu(name, options, value, onchange) {
  const items = options.map(([option, text]) => element('option', {value: option, selected: option === value}, text));
  return element('select', {name, onchange: event => onchange(event.target.value)}, items);
}

function fileButton(name, text, multiple) {
  const input = element('input', {type: 'file', name, multiple, hidden: true, onchange() {
    const files = pickedFiles(input);
    const paths = [...new Set([...multiple ? given(name) : [], ...files.map(([path]) => path)])];
    setFlag(name, paths, files);
  }});
  return element('div', {}, element('button', {name: `add-${name}`, onclick: () => input.click()}, text), input);
}

function ticks(name, items, isTicked, onchange) {
  const boxes = items.map((item, i) => element('input', {
    type: 'checkbox', name: `${name}-${i}`, value: item, checked: isTicked(item, i),
    onchange: () => onchange(boxes.map(box => box.checked)),
  }));
  return element('div', {className: 'ticks'}, boxes.map((box, i) => element('label', {}, box, items[i] || `${name} ${i}`)));
}

function fileList(name, text, multiple) {
  const paths = given(name);
  return [ticks(name, paths, () => true, kept => setFlag(name, paths.filter((_, i) => kept[i]))),
          fileButton(name, text, multiple)];
}

function flagFields({name, value, help, words}) {
  const label = sentence(name.replaceAll('-', ' ')), values = given(name);
  if (!value) {
    const onchange = event => setFlag(name, event.target.checked ? [''] : []);
    return [field(label, element('input', {type: 'checkbox', name, checked: values.length > 0, onchange}), help)];
  }
  if (words.length) {
    const options = [['', 'none'], ...words.map(word => [word, word])];
    return [field(label, menu(name, options, values[0], word => setFlag(name, word ? [word] : [])), help)];
  }
  if (value === 'FILE') return [...fileList(name, `Choose a ${name}…`, false), element('p', {className: 'field'}, element('small', {}, sentence(help)))];
  const slots = REPEATABLE.includes(name) ? [...values, ''] : [values[0] ?? ''];
  const inputs = slots.map((text, i) => element('input', {
    type: 'text', name: i ? `${name}-${i}` : name, value: text, placeholder: value, autocomplete: 'off', spellcheck: false,
    onchange: event => setFlag(name, Object.assign(given(name), {[i]: event.target.value.trim()}).filter(Boolean)),
  }));
  return inputs.map((input, i) => field(label, input, i === slots.length - 1 && help));
}

// ---- Sections ----

function meshList() {
  const meshes = [...new Set([...app.loaded.about.meshes, ...given('hide')])];
  return ticks('mesh', meshes, mesh => !given('hide').includes(mesh),
               kept => setFlag('hide', meshes.filter((_, i) => !kept[i])));
}

// A clip is named by its number if its name is empty, repeats, or means something else to --clip.
function clipList() {
  const {clips} = app.loaded.about;
  const words = clips.map((name, i) => /^(\d*|all|rest)$/.test(name) || clips.indexOf(name) !== i ? String(i) : name);
  return ticks('clip', clips, (_, i) => !given('clip').length || given('clip').includes(words[i]), kept => {
    const picked = words.filter((_, i) => kept[i]);
    setFlag('clip', picked.length === words.length ? [] : picked.length ? picked : ['rest']);
  });
}

function section(name, title, ...children) {
  const wasOpen = form.querySelector(`details[data-name=${name}]`)?.open;
  return element('details', {'data-name': name, open: wasOpen ?? name === 'choices'}, element('summary', {}, title), ...children);
}

function watch() {
  const state = new URLSearchParams({technique: technique().name});
  for (const name of ['clip', 'look', 'target']) if (!player.page?.caption && chosen(name)) state.set(name, chosen(name));
  app.change({show: 'view', state: state.toString()});
}

function chooseTechnique(name) {
  if (app.address.show === 'view') setNamed('technique', name);
  setFlag('technique', [name]);
}

function contents() {
  const {about} = app.loaded, {model} = app.address, models = candidates(app.files);
  const applies = flag => flag.role === 'choice' && flag.techniques.includes(technique().name);
  const edits = about.flags.filter(flag => flag.role === 'edit' && !TICKED_EDITS.includes(flag.name));
  const button = (name, text, onclick, className = '') => element('button', {name, onclick, className}, text);
  return [
    element('h2', {tabIndex: -1}, `Bake ${model || 'the built-in character'}`),
    element('div', {},
            model && models.length > 1 && field('Model', menu('model', models.map(path => [path, path]), model,
                                                              path => app.change({model: path, state: '', flags: []}))),
            isImage(model) && flagFields(flagNamed('cell')),
            field('Technique', menu('bake-technique', about.techniques.map(({name, title}) => [name, title]), technique().name, chooseTechnique)),
            field('Format', menu('format', technique().formats.map(extension => [extension, FORMAT_TITLES[extension]]), format(),
                                 extension => setFlag('format', [extension])))),
    element('div', {className: 'buttons'},
            button('download', 'Download', () => runCommand(bakeWords()), 'primary'),
            button('watch', 'Watch it', watch),
            button('report', 'Report', () => runCommand(reportWords()))),
    element('small', {}, 'The same on the command line. The look and the target are those of the picture.'),
    Object.assign(copyable(''), {id: 'command'}),
    element('pre', {id: 'log', role: 'status'}, find('#log')?.textContent),
    element('div', {},
            section('meshes', 'Meshes', meshList(), element('small', {}, 'Leaving one out also leaves out those that hang from it.')),
            section('clips', 'Clips', clipList(), fileList('clips-from', 'Add clips from files…', true)),
            section('edits', 'Other edits', edits.flatMap(flagFields), attachmentButton()),
            section('limits', 'Fit a size', LIMITS.map(flagNamed).flatMap(flagFields)),
            section('choices', 'Baking choices', about.flags.filter(applies).flatMap(flagFields))),
  ];
}

// Adds files without using them yet, so that "Attach" can name them.
function attachmentButton() {
  const input = element('input', {type: 'file', multiple: true, hidden: true, onchange: () => app.change({}, pickedFiles(input))});
  return element('div', {}, element('button', {onclick: () => input.click()}, 'Add files to attach…'), input);
}

export function showCommand() {
  if (app?.loaded.about && find('#command')) setText(find('#command pre'), commandLine(bakeWords()));
}

// Gives an existing element the values of a new one, so that the focus, the scroll position and a
// click that is under way are not lost when the form is made again.
function update(old, fresh) {
  const same = (a, b) => a.nodeName === b.nodeName && a.name === b.name && a.type === b.type && a.className === b.className;
  // The handlers inside these belong together, so they are kept or replaced as a whole.
  const isWhole = fresh.matches?.('.ticks, .field, .command') || fresh.querySelector?.(':scope > [type=file]');
  if (!same(old, fresh) || (isWhole && !looksSame(old, fresh))) return old.replaceWith(fresh);
  if (isWhole) return;
  if (fresh.nodeType === Node.TEXT_NODE) return setText(old, fresh.textContent);
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  news.forEach((child, i) => olds[i] ? update(olds[i], child) : old.append(child));
  olds.slice(news.length).forEach(child => child.remove());
}

function looksSame(old, fresh) {
  const values = root => JSON.stringify([...root.querySelectorAll('input, select')].map(({name, value, checked}) => [name, value, checked]));
  return old.textContent === fresh.textContent && values(old) === values(fresh);
}

export function showForm(current) {
  app = current;
  const focused = form.contains(document.activeElement) && document.activeElement.name;
  update(form, element('aside', {}, contents()));
  if (focused && !form.contains(document.activeElement)) form.querySelector(`[name="${focused}"]`)?.focus();
  showCommand();
}
