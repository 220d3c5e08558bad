// The address holds the whole state, as in
//     #compare?clip=Run&time=0.25&paused=1&model=Fox.glb&--bits=8
// Items that begin with "--" are flags of the command line. The rest, but for `model`, belong to the
// show; see src/viewer/host.h.

export function readAddress() {
  const [, show, query] = location.hash.match(/^#?([^?]*)\??(.*)/s);
  const address = {show: show || 'compare', model: '', flags: []};
  const state = [];
  for (const item of query.split('&').filter(Boolean)) {
    const [[name, value]] = new URLSearchParams(`&${item}`);
    if (name === 'model') address.model = value;
    else if (name.startsWith('--')) address.flags.push([name.slice(2), value]);
    else state.push(item);
  }
  return {...address, state: state.join('&')};
}

export function hashOf({show, state, model, flags}) {
  const own = new URLSearchParams([...model ? [['model', model]] : [],
                                   ...flags.map(([name, value]) => [`--${name}`, value])]);
  const query = [state, own.toString()].filter(Boolean).join('&');
  return `#${show}${query && '?'}${query}`;
}

// ?still=2.5 opens every show paused at that time and without measured times, so that everyone who
// follows the link sees the same picture.
const still = new URLSearchParams(location.search).get('still');
export const isTimed = still === null;

export function startingState(state) {
  if (state) return state;
  if (!isTimed) return `time=${Number.isFinite(Math.fround(still)) ? Number(still) : 0}&paused=1`;
  return matchMedia('(prefers-reduced-motion: reduce)').matches ? 'paused=1' : '';
}

export const valuesOf = (flags, wanted) => flags.filter(([name]) => name === wanted).map(([, value]) => value);

// An empty value is a switch.
export const wordsOf = flags => flags.flatMap(([name, value]) => value ? [`--${name}`, value] : [`--${name}`]);
