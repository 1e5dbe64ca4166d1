package burnin

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"kocka/cart"
	"kocka/internal/text/plain"
	"kocka/vm"
)

// consoleReport has no Stress if the self-test failed.
type consoleReport struct {
	SelfTest *SelfTest `json:"selftest"`
	Stress   *Stress   `json:"stress,omitempty"`
}

// ReportConsole runs the self-test and the stress test, prints their results, and reports whether the console passed.
func ReportConsole(tetris *cart.Cartridge, boot vm.Boot, asJSON bool) (passed bool, err error) {
	var report consoleReport
	if report.SelfTest, err = RunSelfTest(tetris, boot); err != nil {
		return false, err
	}
	if report.SelfTest.Passed {
		if report.Stress, err = RunStress(tetris, boot); err != nil {
			return false, err
		}
	}
	if asJSON {
		err = printJSON(report)
	} else {
		_, err = fmt.Println(plain.Text(report.String()))
	}
	return report.SelfTest.Passed, err
}

func (r consoleReport) String() string {
	lines := r.SelfTest.Lines
	if !slices.Contains(lines, r.SelfTest.Verdict) {
		lines = append(lines, r.SelfTest.Verdict)
	}
	if r.Stress != nil {
		lines = append(lines, "", r.Stress.Verdict, fmt.Sprintf("This host is %.1f times faster than the console: %.0f million cycles a second.",
			r.Stress.HostFactor, r.Stress.HostRate/1e6))
	}
	return strings.Join(lines, "\n")
}

// ReportCampaign runs a campaign with a progress bar, and prints its results.
func ReportCampaign(tetris *cart.Cartridge, boot vm.Boot, faults int, asJSON bool) error {
	bar := progressbar.NewOptions(faults,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetDescription("faults"), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	campaign, err := RunCampaign(tetris, boot, faults, func() { _ = bar.Add(1) })
	switch {
	case err != nil:
		return err
	case asJSON:
		return printJSON(campaign)
	}
	return campaign.WriteTable(os.Stdout)
}

func printJSON[T consoleReport | *Campaign](report T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
