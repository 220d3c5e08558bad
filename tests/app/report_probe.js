// Appended to a report by check-report. It uses the page as a reader would, and leaves what was
// wrong, or "passed", in the title.
const faults = [];
const expect = (condition, what) => condition || faults.push(what);
const wait = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const all = (selector) => [...document.querySelectorAll(selector)];
const places = () => all('.film').map((film) => getComputedStyle(film).backgroundPosition);

function loads(address) {
  return new Promise((done) => {
    const image = new Image();
    image.onload = () => done(image.naturalWidth > 0);
    image.onerror = () => done(false);
    image.src = address;
  });
}

async function probe(clipName) {
  expect(document.scripts.length === 2, 'a name from the model became a script');
  expect(all('b').length === 0, "the file's name became markup");
  expect(document.querySelector('.player').innerText.includes(clipName), 'the clip is not named');
  expect(document.documentElement.scrollWidth <= innerWidth, 'the page scrolls sideways');

  expect(all('.film').length === 7, 'there are not five films, the source and the advised bake');
  const films = all('.film').map((film) => film.style.backgroundImage.slice(5, -2));
  const maps = all('img').map((image) => image.src);
  expect(maps.length === 9, 'there are not nine heat maps');
  for (const address of [...films, ...maps])
    expect(address.startsWith('data:') && await loads(address), 'a picture does not load');
  expect(all('polyline').length === 10, 'there are not five curves in each chart');
  expect(all('polyline').every((line) => line.points.length > 0), 'a curve has no points');
  expect(all('polyline').filter((line) => line.points.length > 1).length > 5, 'no sizes were searched');
  expect(!/\b(nan|inf)\b/i.test(all('svg, table').map((part) => part.outerHTML)), 'a figure is lost');

  const [first] = places();
  await wait(300);
  expect(places()[0] !== first, 'the films do not play');
  expect(new Set(places()).size === 1, 'the films are out of step');
  document.querySelector('button').click();
  const [paused] = places();
  await wait(300);
  expect(places()[0] === paused, 'the films do not pause');
  const slider = document.querySelector('input');
  slider.value = slider.max;
  slider.dispatchEvent(new Event('input'));
  expect(places().every((place) => place === '100% 100%'), 'the slider does not reach the end');

  document.title = faults.join('; ') || 'passed';
}
