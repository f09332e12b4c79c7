<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet><Table>
<Row><Cell><Data>Pass</Data></Cell><Cell><Data>Custom</Data></Cell><Cell><Data>P&amp;L</Data></Cell></Row>
<Row><Cell><Data>0</Data></Cell><Cell ss:Index="3"><Data>-0.00802</Data></Cell></Row>
<Row><Cell><Data>1</Data></Cell><Cell ss:Index="3"><Data>-0.01324</Data></Cell></Row>
<Row><Cell><Data>2</Data></Cell><Cell ss:Index="3"><Data>-0.00248</Data></Cell><Cell ss:Index="16384"><Data>x</Data></Cell></Row>
<Row><Cell><Data>3</Data></Cell><Cell ss:Index="3"><Data>0.0042</Data></Cell></Row>
<Row><Cell><Data>4</Data></Cell><Cell ss:Index="3"><Data>0.01136</Data></Cell></Row>
<Row><Cell><Data>5</Data></Cell><Cell ss:Index="3"><Data>0.0011</Data></Cell></Row>
<Row><Cell><Data>6</Data></Cell><Cell ss:Index="3"><Data>-0.00553</Data></Cell></Row>
<Row><Cell><Data>7</Data></Cell><Cell ss:Index="3"><Data>-0.00785</Data></Cell></Row>
<Row><Cell><Data>8</Data></Cell><Cell ss:Index="3"><Data>0.00749</Data></Cell></Row>
<Row><Cell><Data>9</Data></Cell><Cell ss:Index="3"><Data>0.01635</Data></Cell></Row>
<Row><Cell><Data>10</Data></Cell><Cell ss:Index="3"><Data>0.00273</Data></Cell></Row>
<Row><Cell><Data>11</Data></Cell><Cell ss:Index="3"><Data>-0.01233</Data></Cell></Row>
<Row><Cell><Data>12</Data></Cell><Cell ss:Index="3"><Data>-0.00958</Data></Cell></Row>
<Row><Cell><Data>13</Data></Cell><Cell ss:Index="3"><Data>0.016</Data></Cell></Row>
</Table></Worksheet></Workbook>
