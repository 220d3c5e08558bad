// A show's panels as HTML, each with a canvas for its picture. See src/viewer/panel.h.
import {definitions, element, find, setText} from './dom.js';
import {listenToPointers} from './pointers.js';

const MOST_PIXELS = 1920 * 1080; // in all the pictures of a frame
const SAME_EDGE_POINTS = 12; // edges this close are the two sides of one gap

const container = find('#panels');
const remPixels = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
let cards = [], shape = '', slideWidth = 0;

// ---- One panel ----

function makeTable({kind, title, rows}) {
  const caption = title && element('caption');
  const lines = rows.map(row => element('tr', {}, row.map(
      (_, column) => column === 0 && kind !== 'numbers' ? element('th', {scope: 'row'}) : element('td'))));
  return [element('table', {className: kind}, caption, element('tbody', {}, lines)), table => {
    if (caption) setText(caption, table.title);
    lines.forEach((line, i) => {
      line.classList.toggle('marked', i + 1 === table.marked);
      table.rows[i].forEach((text, column) => setText(line.cells[column], text));
    });
  }];
}

function makeReadout({kind, help}) {
  const [term, value, spoken] = [element('dt'), element('span'), element('span', {className: 'unseen'})];
  if (kind === 'check') value.setAttribute('aria-hidden', true);
  const root = element('div', {className: kind, title: help}, term, element('dd', {}, value, spoken));
  return [root, readout => {
    const yes = readout.amount !== 0;
    setText(term, readout.label);
    setText(value, kind !== 'check' ? readout.value : yes ? '✓' : '×');
    if (kind === 'check') setText(spoken, yes ? 'yes' : 'no');
    root.classList.toggle('yes', yes);
    root.style.setProperty('--amount', readout.amount);
    root.style.setProperty('--color', readout.color);
  }];
}

function showLabels(overlay, labels) {
  while (overlay.children.length > labels.length) overlay.lastChild.remove();
  labels.forEach((label, i) => {
    const tag = overlay.children[i] ?? overlay.appendChild(element('p', {className: 'label'}));
    setText(tag, label.text);
    for (const name of ['across', 'down', 'color']) tag.style.setProperty(`--${name}`, label[name]);
  });
}

function makeCard(panel, index, {send, linkTo}) {
  const title = panel.opens ? element('a', {href: linkTo(panel.opens)})
      : panel.sets ? element('button', {onclick: () => send('activate', index)}) : element('span');
  const note = element('p', {className: 'note'});
  const canvas = panel.layout !== 'text' && element('canvas', panel.opens ? {'aria-hidden': true} : {tabIndex: 0, role: 'img'});
  const overlay = element('div');
  const [table, showTable] = panel.table.rows.length ? makeTable(panel.table) : [];
  const readouts = panel.readouts.map(makeReadout);
  const root = element(
      'section', {className: `panel ${panel.layout}`, '--width': panel.rect.width, '--height': panel.picture.height},
      (panel.heading || panel.note) &&
          element('div', {className: 'top'}, panel.heading && element(panel.group ? 'h3' : 'h2', {}, title), note),
      canvas && element('div', {className: 'picture'}, canvas, overlay), table,
      readouts.length > 0 && element('dl', {className: 'readouts'}, readouts.map(([row]) => row)));
  if (canvas && !panel.opens) listenToPointers(canvas, (...event) => send('point', index, ...event));

  function show(now) {
    setText(title, now.heading);
    setText(note, now.note);
    root.style.setProperty('--color', now.color);
    root.classList.toggle('selected', now.selected);
    if (now.sets) title.setAttribute('aria-pressed', now.selected);
    if (canvas) canvas.setAttribute('aria-label', now.description || now.heading || 'Picture');
    showLabels(overlay, now.labels);
    showTable?.(now.table);
    readouts.forEach(([, showReadout], i) => showReadout(now.readouts[i]));
  }
  return {root, canvas, show};
}

// ---- Layout ----

// The lines of a CSS grid that follow the panels' edges along one axis.
function gridAxis(panels, start, size, least) {
  const edges = panels.flatMap(({rect}) => [rect[start], rect[start] + rect[size]]).sort((a, b) => a - b)
      .filter((edge, i, all) => i === 0 || edge - all[i - 1] > SAME_EDGE_POINTS);
  return {
    span: edges.at(-1) - edges[0],
    tracks: edges.slice(1).map((edge, i) => `minmax(${least}, ${edge - edges[i]}fr)`).join(' '),
    line: edge => edges.findLastIndex(other => other <= edge) + 1,
  };
}

function layOut(panels) {
  const isMenu = panels.some(panel => panel.group);
  const [across, down] = [gridAxis(panels, 'x', 'width', '0'), gridAxis(panels, 'y', 'height', 'auto')];
  container.classList.toggle('menu', isMenu);
  container.style.gridTemplate = isMenu || !panels.length ? '' : `${down.tracks} / ${across.tracks}`;
  slideWidth = isMenu || !panels.length ? Infinity : across.span;
  panels.forEach(({rect: {x, y, width, height}}, i) => cards[i].root.style.setProperty(
      '--area', [down.line(y), across.line(x), down.line(y + height), across.line(x + width)].join(' / ')));
  fitPanels();
}

// The window's layout is used if a point can be about a sixteenth of a rem. It then takes the height
// that the heading, the caption and the playback buttons leave.
export function fitPanels() {
  container.classList.toggle('slide', container.clientWidth >= 0.95 * slideWidth * remPixels() / 16);
  const above = container.getBoundingClientRect().top + scrollY;
  const below = find('#caption').offsetHeight + find('#transport').offsetHeight + 1.7 * remPixels();
  container.style.setProperty('--others', `${Math.round(above + below)}px`);
}

function fillGlossary(panels) {
  const pairs = new Map(panels.flatMap(panel => panel.readouts).filter(readout => readout.help)
      .map(readout => [readout.label, readout.help]));
  find('#glossary').hidden = pairs.size === 0;
  find('#glossary dl').replaceChildren(...definitions([...pairs]));
}

// What decides a panel's elements, apart from their text.
const shapeOf = panel => JSON.stringify([
  panel.layout, panel.rect, panel.opens, panel.sets, !panel.heading, !(panel.heading || panel.note), panel.table.kind,
  !panel.table.title, panel.table.rows.map(row => row.length), panel.readouts.map(({kind, help}) => [kind, help])]);

// Returns true if any panel was made anew, and so needs another frame at its own size.
export function showPanels(panels, actions) {
  const shapes = panels.map(shapeOf), changed = shapes.join() !== shape;
  if (changed) {
    const focused = cards.findIndex(card => card.root.contains(document.activeElement));
    shape = shapes.join();
    cards = panels.map((panel, i) => cards[i]?.shape === shapes[i] ? cards[i] : {...makeCard(panel, i, actions), shape: shapes[i]});
    container.replaceChildren(...cards.flatMap(({root}, i) =>
      panels[i].group && panels[i].group !== panels[i - 1]?.group ? [element('h2', {}, panels[i].group), root] : [root]));
    if (focused >= 0) (cards[focused] ?? cards[0])?.root.querySelector('button, a, canvas')?.focus({preventScroll: true});
    fillGlossary(panels);
  }
  cards.forEach((card, i) => card.show(panels[i]));
  if (changed) layOut(panels);
  return changed;
}

// ---- Pictures ----

export function surfaceSizes(onlyVisible) {
  const boxes = cards.map(({canvas}) => canvas && canvas.getBoundingClientRect())
      .map(box => box && (!onlyVisible || (box.bottom > 0 && box.top < innerHeight)) ? box : null);
  const area = boxes.reduce((sum, box) => sum + (box ? box.width * box.height : 0), 0);
  const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / area));
  const scale = density * remPixels() / 16;
  return boxes.map(box => box && {width: Math.round(box.width * density), height: Math.round(box.height * density), scale});
}

export function showPictures(pictures) {
  pictures.forEach((picture, i) => {
    const canvas = cards[i]?.canvas;
    if (!picture || !canvas) return;
    const {width, height, pixels} = picture;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
    canvas.getContext('2d').putImageData(new ImageData(pixels, width), 0, 0);
  });
}
