// JupyterLab loads this as a prebuilt extension. It is written by hand, so there is no build step.
{
  const here = document.currentScript.src;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["course-page"] = {
    init() {},
    async get() {
      const { default: plugin } = await import(new URL("lab.js", here));
      return () => plugin;
    },
  };
}
