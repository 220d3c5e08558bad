// Messages, and the progress of slow work.
import {element, find, setText} from './dom.js';

const QUIET_MILLISECONDS = 400; // work that is quicker than this shows no progress

export function clearMessage() {
  find('#message').replaceChildren();
}

export function showMessage(text, ...extras) {
  const close = element('button', {onclick: clearMessage}, 'Close');
  find('#message').replaceChildren(
      element('div', {className: 'notice'}, element('p', {}, text), extras, close));
}

export function beginTask(title, cancel) {
  const words = element('p', {}, title);
  const bar = element('progress', {'aria-label': title});
  const notice = element('div', {className: 'notice'}, words, bar,
                         cancel && element('button', {onclick: cancel}, 'Cancel'));
  const timer = setTimeout(() => find('#tasks').append(notice), QUIET_MILLISECONDS);
  return {
    report(done, step) {
      bar.value = done;
      if (step) setText(words, `${title}: ${step}`);
    },
    end() {
      clearTimeout(timer);
      notice.remove();
    },
  };
}
