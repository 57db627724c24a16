import { themeFor } from "../art/themes.js";
import { Settings } from "../settings.js";

/** The player's settings, with the page kept in their theme. */
export function themedSettings() {
  const settings = new Settings();
  const showTheme = () => {
    document.documentElement.dataset.theme = themeFor(settings.values.theme).name;
  };
  settings.changed.listen(showTheme);
  showTheme();
  return settings;
}
