//go:build prebuilt

package project

import "embed"

// Only make sets the tag, just after it has filled the folder, so the files are never stale.
//
//go:embed built/*.k16
var built embed.FS

func init() { prebuilt = built }
