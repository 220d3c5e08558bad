// Making elements. Text is only ever added as text, because much of it comes from the user's files.

export const find = selector => document.querySelector(selector);

// Properties that begin with "--" are CSS variables, and those with another hyphen are attributes.
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith('--')) made.style.setProperty(name, value);
    else if (name.includes('-') || name === 'role') made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children.flat().filter(child => child || child === 0));
  return made;
}

// An unchanged text is left alone, so that it stays selected and is not read out again.
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export function definitions(pairs) {
  return pairs.flatMap(([term, meaning]) => [element('dt', {}, term), element('dd', {}, meaning)]);
}

// Quotes words for a POSIX shell.
export function commandLine(words) {
  const quoted = word => /^[\w.,:=@%+/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ['zoetrope', ...words].map(quoted).join(' ');
}

export function copyable(text) {
  const code = element('pre', {}, text);
  const onclick = () => {
    getSelection().selectAllChildren(code);
    navigator.clipboard?.writeText(code.textContent).catch(() => {}); // it is still selected
  };
  return element('div', {className: 'command'}, code, element('button', {onclick}, 'Copy'));
}
