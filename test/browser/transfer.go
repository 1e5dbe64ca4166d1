//go:build !js

package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Download does something that makes the page offer a file, and returns the path that the browser saved it at.
func (b *Tab) Download(offer func()) (path string) {
	b.Helper()
	folder := b.TempDir()
	b.Check(b.driver.downloadInto(folder))
	offer()
	b.Until(func() error {
		// A file that is still coming has another name, and Firefox keeps its place with an empty one.
		entries, _ := os.ReadDir(folder)
		if len(entries) == 1 && entries[0].Name()[0] != '.' && !slices.Contains([]string{".part", ".crdownload"}, filepath.Ext(entries[0].Name())) {
			path = filepath.Join(folder, entries[0].Name())
			if info, err := os.Stat(path); err == nil && info.Size() > 0 {
				return nil
			}
		}
		return fmt.Errorf("the downloads are %v, and not one whole file", entries)
	})
	return path
}

// Upload does something that makes the page ask for files, and answers in the place of the browser's dialog.
func (b *Tab) Upload(ask func(), paths ...string) {
	b.Helper()
	b.Do(`{
		globalThis.fileInput = null;
		const take = (input) => input.type === "file" && (fileInput = input);
		addEventListener("click", (event) => take(event.target) && event.preventDefault(), {capture: true});
		HTMLInputElement.prototype.click = function () { take(this) || HTMLElement.prototype.click.call(this) };
	}`)
	ask()
	b.Await("fileInput")
	b.Do("fileInput.isConnected || document.head.append(fileInput)")
	b.Check(b.driver.setFiles("fileInput", paths))
}
