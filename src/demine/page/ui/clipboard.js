/**
 * Copy a field's text. Where the browser allows no copying, the text is left selected.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<boolean>} whether it is on the clipboard
 */
export async function copy(field) {
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page served over plain HTTP to another machine has only the old way.
    return document.execCommand("copy");
  }
}
