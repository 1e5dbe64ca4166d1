package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"kocka/cart"
	"kocka/internal/burnin"
	"kocka/internal/runner/launch"
	"kocka/internal/text/plain"
	"kocka/internal/toolchain/project"
	"kocka/vm"
)

func burninCommand() *cli.Command {
	return &cli.Command{
		Name:  "burnin",
		Usage: "test the console with Tetris",
		Description: "Runs the cartridge's self-test and stress test, and times this host. With --campaign it breaks\n" +
			"the console instead, in one random place at a time, and counts what the self-test finds.\n" +
			"--seed picks the faults. A --save file is read, but never written.",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "campaign", Usage: "inject `N` random faults, an equal share of each kind"},
			&cli.BoolFlag{Name: "json", Usage: "print the results as JSON", DisableDefaultText: true},
		}, bootFlags("arg")...), // each test has its own argument
		Action: burnIn,
	}
}

func burnIn(ctx *cli.Context) error {
	faults, err := numberFlag(ctx, "campaign", 0, 1, burnin.MaxFaults)
	switch {
	case err != nil:
		return err
	case ctx.NArg() > 0:
		return launch.Usagef("burnin takes no CART: it always runs the built-in Tetris")
	case faults > 0 && ctx.IsSet("fault"):
		return launch.Usagef("--campaign picks its own faults, so it takes no --fault")
	}
	config, err := configure(ctx)
	if err != nil {
		return err
	}
	boot := config.Boot
	boot.Save = launch.ReadSave(config.Save)
	tetris, err := project.Cartridge("tetris", project.Options{})
	if err != nil {
		return err
	}
	if faults > 0 {
		return runCampaign(tetris.Cartridge, boot, int(faults), ctx.Bool("json"))
	}
	return testConsole(tetris.Cartridge, boot, ctx.Bool("json"))
}

// consoleReport has no Stress if the self-test failed.
type consoleReport struct {
	SelfTest *burnin.SelfTest `json:"selftest"`
	Stress   *burnin.Stress   `json:"stress,omitempty"`
}

func testConsole(tetris *cart.Cartridge, boot vm.Boot, asJSON bool) (err error) {
	var report consoleReport
	if report.SelfTest, err = burnin.RunSelfTest(tetris, boot); err != nil {
		return err
	}
	if report.SelfTest.Passed {
		if report.Stress, err = burnin.RunStress(tetris, boot); err != nil {
			return err
		}
	}
	if asJSON {
		err = printJSON(report)
	} else {
		_, err = fmt.Println(plain.Text(report.String()))
	}
	if err == nil && !report.SelfTest.Passed {
		return launch.Exit{Status: launch.StatusFailed}
	}
	return err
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

func runCampaign(tetris *cart.Cartridge, boot vm.Boot, faults int, asJSON bool) error {
	bar := progressbar.NewOptions(faults,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetDescription("faults"), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	campaign, err := burnin.RunCampaign(tetris, boot, faults, func() { _ = bar.Add(1) })
	switch {
	case err != nil:
		return err
	case asJSON:
		return printJSON(campaign)
	}
	return campaign.WriteTable(os.Stdout)
}

func printJSON[T consoleReport | *burnin.Campaign](report T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
