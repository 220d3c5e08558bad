// A show's controls as form elements. Each maker returns the element, and a function that shows a
// new value. `set` takes the text that zoe_show_set() does.
import {element, find, setText} from './dom.js';

const PLACES = ['steps', 'toolbar', 'sidebar', 'drawer'];
const [MOST_SEGMENTS, MOST_SEGMENT_LETTERS] = [6, 26];

function slider(control, set) {
  const input = element('input', {type: 'range', name: control.name, 'aria-label': control.label,
                                  oninput: () => set(input.value)});
  const figure = element('span', {className: 'value', 'aria-hidden': true});
  const root = element('label', {}, control.label, figure, input);
  return [root, ({value, low, high, text}) => {
    Object.assign(input, {min: low, max: high, step: control.step || 'any'}, {value});
    input.setAttribute('aria-valuetext', text);
    setText(figure, text);
  }];
}

function toggle(control, set) {
  const input = element('input', {type: 'checkbox', name: control.name, onchange: () => set(`${+input.checked}`)});
  return [element('label', {}, control.label, input), ({value}) => input.checked = value !== 0];
}

function list(control, set) {
  const input = element('select', {name: control.name, onchange: () => set(`#${input.selectedIndex}`)},
                        control.choices.map(choice => element('option', {}, choice)));
  return [element('label', {}, control.label, input), ({value}) => {
    if (input.selectedIndex !== value) input.selectedIndex = value;
  }];
}

function segments(control, set) {
  // A click on the choice that the script has reached also counts, so that it stops the script.
  const inputs = control.choices.map(
      (choice, i) => element('input', {type: 'radio', name: control.name, value: choice, onclick: () => set(`#${i}`)}));
  const labels = inputs.map((input, i) => element('label', {}, input, control.choices[i]));
  const root = element('fieldset', {}, element('legend', {}, control.label),
                       element('div', {className: 'segments'}, labels));
  return [root, ({value}) => inputs[value].checked = true];
}

function choice(control, set) {
  const count = control.choices.length;
  const isShort = count <= MOST_SEGMENTS && control.choices.join('').length <= MOST_SEGMENT_LETTERS;
  const segmented = count > 0 && (control.place === 'steps' || (control.place === 'sidebar' && isShort));
  return (segmented ? segments : list)(control, set);
}

// A pointer drags the knob. A keyboard or a screen reader uses two sliders that are not drawn.
function pad(control, set) {
  const axes = ['across', 'up'].map(way => element('input', {
    type: 'range', step: 'any', className: 'unseen', name: `${control.name}-${way}`,
    'aria-label': `${control.label}, ${way}`, oninput: () => set(axes.map(axis => axis.value).join()),
  }));
  const knob = element('span', {className: 'knob'});
  const marks = control.marks.map(mark => element('span', {}, mark.label));
  const field = element('div', {}, marks, knob, axes);
  function drag(event) {
    const box = field.getBoundingClientRect(), low = Number(axes[0].min), span = axes[0].max - low;
    if (root.disabled) return;
    set([(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height]
        .map(share => low + share * span).join());
  }
  const surface = element('div', {
    className: 'pad',
    onpointerdown(event) {
      surface.setPointerCapture(event.pointerId);
      drag(event);
    },
    onpointermove: event => surface.hasPointerCapture(event.pointerId) && drag(event),
  }, field);
  const root = element('fieldset', {}, element('legend', {}, control.label), surface);
  return [root, ({value, y, low, high}) => {
    const place = (span, at) => Object.assign(span.style, {left: `${100 * (at.x - low) / (high - low)}%`,
                                                           top: `${100 * (high - at.y) / (high - low)}%`});
    axes.forEach((axis, i) => Object.assign(axis, {min: low, max: high}, {value: i ? y : value}));
    marks.forEach((mark, i) => place(mark, control.marks[i]));
    place(knob, {x: value, y});
  }];
}

// Replaces the controls on the page, and returns a function that shows a frame's values.
export function makeControls(controls, setNamed) {
  for (const place of PLACES) find(`#${place}`).replaceChildren();
  const updates = controls.map(control => {
    const [root, show] = {slider, toggle, choice, pad}[control.kind](control, text => setNamed(control.name, text));
    root.classList.add('control');
    root.style.setProperty('--color', control.color);
    find(`#${control.place}`).append(root);
    return value => {
      show(value);
      root.classList.toggle('disabled', value.disabled);
      (root.control ?? root).disabled = value.disabled;
    };
  });
  find('#switches').hidden = !find('#drawer').firstChild;
  return values => values.forEach((value, i) => updates[i](value));
}
