import type { Canvas } from '../../terminal/canvas.js';
import type { Rect } from '../../terminal/geometry.js';
import type { Binding, TextField, View } from '../../view.js';
import { dashboardKeys } from '../keys/index.js';
import { drawDashboard } from './draw.js';
import { DashboardState } from './state.js';

/** The match screen. */
export class Dashboard extends DashboardState implements View {
  leave(): void {
    this.app.pop(this);
  }

  field(): TextField | undefined {
    return this.log.prompt?.input;
  }

  interceptKey(): boolean {
    this.message = undefined;
    return false;
  }

  bindings(): Binding[] {
    return dashboardKeys(this);
  }

  draw(canvas: Canvas, area: Rect): void {
    drawDashboard(canvas, area, this);
  }
}
