// Turns the mouse and fingers on a picture into the events of src/viewer/show.h.

const [DOWN, MOVE, UP, WHEEL] = [0, 1, 2, 3];

// `send` takes the kind, the place in the picture's pixels, and the wheel's notches.
export function listenToPointers(canvas, send) {
  const pressed = new Map();
  let pinching = false;

  function point(kind, event, notches = 0) {
    const box = canvas.getBoundingClientRect();
    send(kind, (event.clientX - box.left) * canvas.width / box.width,
         (event.clientY - box.top) * canvas.height / box.height, notches);
  }
  const spread = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;

  canvas.onpointerdown = event => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    pinching = pressed.size > 1;
    if (!pinching) point(DOWN, event);
  };
  canvas.onpointermove = event => {
    if (!pressed.has(event.pointerId)) return;
    const before = pressed.size === 2 && spread(pressed.values());
    pressed.set(event.pointerId, event);
    if (before) point(WHEEL, event, (spread(pressed.values()) / before - 1) * 8);
    else if (!pinching) point(MOVE, event);
  };
  canvas.onpointerup = event => {
    if (pressed.delete(event.pointerId) && !pinching) point(UP, event);
  };
  // The browser cancels a finger that scrolls the page. That must not count as a click.
  canvas.onpointercancel = event => pressed.delete(event.pointerId);

  // The wheel scrolls the page, unless the picture has been clicked.
  canvas.addEventListener('wheel', event => {
    if (document.activeElement !== canvas) return;
    event.preventDefault();
    point(WHEEL, event, -event.deltaY / (event.deltaMode ? 3 : 100));
  }, {passive: false});
}
