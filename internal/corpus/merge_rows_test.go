package corpus

import "testing"

func TestLongestRow(t *testing.T) {
	for budget, want := range map[int]int{0: 0, 8: 3, 9: 3, 10: 4, 15: 8} {
		if got := LongestRow([]int{2, 5, 9}, budget); got != want {
			t.Errorf("LongestRow(%d) = %d, want %d", budget, got, want)
		}
	}
}
