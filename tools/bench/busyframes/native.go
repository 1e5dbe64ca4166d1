//go:build js

package main

import _ "kocka/native" // the release has none
