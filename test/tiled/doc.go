// Package tiled compares random maps, as the console draws them, with what Tiled itself draws.
package tiled
