/** What `index.js` defines: the title, the chapter and the file of each page. */
declare const dexIndex: [string, string, string][];
