import "./style/base.css";
import "./style/controls.css";
import "./style/layout.css";

import { render } from "preact";

import { App } from "./app/app";
import { reopenAfterReload } from "./app/opening";

render(<App />, document.body);
void reopenAfterReload();
