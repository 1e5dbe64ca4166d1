package syntax

import (
	"testing"

	"kocka/internal/toolchain/words"
)

func TestEveryKeywordIsInTheTableOfWords(t *testing.T) {
	for keyword := range keywords {
		if words.Find(keyword, words.Statements) == nil {
			t.Errorf("the table lacks %s", keyword)
		}
	}
}
