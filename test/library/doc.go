// Package library holds those tests of the cartridge library that need a model or
// statistics. The rest are test blocks in its files.
package library
