import "./debugger.css";
import { SourceEditor } from "../code/editor";
import { isSource } from "../project/paths";
import { filesOf, shown } from "../shell/navigation";
import type { Pane } from "../shell/pane";
import { Gap, ToolButton, ToolButtons, Toolbar } from "../ui/buttons";
import { describe, useCommands } from "../ui/commands";
import { Icon } from "../ui/icons";
import { Menu } from "../ui/menu";
import { type Tab, Tabs } from "../ui/panels";
import { isWidth, remembered } from "../ui/remembered";
import { Splitter } from "../ui/splitter";
import { Banner } from "./banner";
import { BreakpointList, breakpointCount } from "./breakpoint-list";
import { FindingView } from "./finding-view";
import { moveCommands } from "./moves";
import { ProfileView } from "./profile-view";
import { mainTab, sideTab } from "./state";
import { Timeline } from "./timeline";
import { Calls, Variables } from "./variables";
import { VideoView } from "./video";

const valuesWidth = remembered("debugger/valuesWidth", 280, isWidth);

const mainTabs: Tab<typeof mainTab.value>[] = [
  { id: "source", title: "Source" },
  { id: "tiles", title: "Tiles" },
  { id: "back", title: "Back map" },
  { id: "front", title: "Front map" },
  { id: "sprites", title: "Sprites" },
  { id: "palettes", title: "Palettes" },
];

function Main() {
  const tab = mainTab.value;
  return (
    <>
      <Moves />
      <Banner />
      <div class="columns">
        <div class="column grow debug-centre">
          <Tabs label="Views" tabs={mainTabs} chosen={mainTab}>
            {tab === "source" && <SourceMenu />}
          </Tabs>
          {tab === "source" ? <SourceEditor /> : <VideoView key={tab} kind={tab} />}
        </div>
        <Splitter label="Width of the variables" size={valuesWidth} grows="left" least={200} />
        <div class="column debug-values" style={{ width: `${valuesWidth.value}px` }}>
          <Variables />
          <Calls />
        </div>
      </div>
      <Timeline />
    </>
  );
}

function Moves() {
  const { backward, play, forward } = moveCommands();
  useCommands("Debugger", [play, ...forward, ...backward, { title: "Set or remove a breakpoint at the cursor", keys: "F9" }]);
  return (
    <Toolbar label="Debugger">
      <ToolButtons commands={backward.slice(1).reverse()} />
      <ToolButton command={backward[0]} labelled />
      <Gap />
      <button type="button" class="primary debug-play" title={describe(play)} disabled={play.disabled} onClick={play.run}>
        <Icon path={play.icon ?? ""} />
        {play.title}
      </button>
      <Gap />
      {forward.map((command) => (
        <ToolButton key={command.title} command={command} labelled />
      ))}
    </Toolbar>
  );
}

function SourceMenu() {
  const sources = filesOf("code").filter(isSource);
  return (
    <Menu
      label="Source file"
      items={sources.map((path) => ({ title: path, pressed: path === shown.code.value, run: () => (shown.code.value = path) }))}
    >
      <span class="clip">{shown.code.value}</span>
    </Menu>
  );
}

function Side() {
  const tabs: Tab<typeof sideTab.value>[] = [
    { id: "who", title: "Who did it?" },
    { id: "breakpoints", title: "Breakpoints", badge: breakpointCount() },
    { id: "profile", title: "Profile" },
  ];
  const View = { who: FindingView, breakpoints: BreakpointList, profile: ProfileView }[sideTab.value];
  return (
    <>
      <Tabs label="Debugger's tools" tabs={tabs} chosen={sideTab} />
      <View />
    </>
  );
}

export const debuggerPane: Pane = { Main, Side };
