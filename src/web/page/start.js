// A classic script, because it must be able to say why the modules did not load.
import('./main.js').catch(error => {
  document.querySelector('#loading').textContent = location.protocol === 'file:'
      ? 'A browser runs this page only from a server. In this folder, run: python3 -m http.server'
      : `Part of the page could not be downloaded. Check the connection, and reload. (${error.message})`;
});
