const GRAPHML = `<?xml version="1.0"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="d0" for="node" attr.name="label"/><key id="d1" for="edge" attr.name="delay"><default>10</default></key>
<graph edgedefault="undirected">
<node id="n0"><data key="d0">A</data></node><node id="B"/><node id="C"/>
<edge source="n0" target="B"/>
<edge source="B" target="C"><data key="d1">25</data></edge>
</graph></graphml>`;

const BRITE = `Topology: ( 3 Nodes, 2 Edges )
Model (1 - RTWaxman)

Nodes: ( 3 )
A 1 1 1 1 0 RT_NODE
B 1 2 2 2 0 RT_NODE
C 2 2 1 1 0 RT_NODE

Edges: ( 2 )
0 A B 300 10 1.5 0 0 E_RT U
1 B C 750 25 1.5 0 0 E_RT U
`;

const GT_ITM = `GRAPH (#nodes #edges id uu vv ww xx yy zz):
3 4 geo(0,{3,10,3})

VERTICES (index name u v w x y z):
0 A 1 1
1 B 1 2
2 C 2 2

EDGES (from-node to-node length a b):
0 1 10 3
1 2 25 3
`;

/** In each, A–B is 10 ms and B–C is 25 ms. */
export const SAMPLES: Record<string, string> = {
  matrix: ",A,B,C\nA,0,10,35\nB,10,0,25\nC,35,25,0\n",
  trace: "Slice 1\n,A,B,C\nA,0,10,35\nB,10,0,25\nC,35,25,0\n\nSlice 2\n,C,B,A\nA,9,7,0\nB,3,0,7\nC,0,3,9\n",
  pairs: "from,to,latency\nA,B,10\nB,C,25\n",
  "pairs among other columns": "Max,note,DST,Avg RTT (s),SRC\n1,x,B,0.01,A\n1,,C,0.025,B\n",
  "pairs under a title": "Pings from A to C (us);;\n\nSource node;Target node;RTT\nA;B;10000,0\nB;C;25000,0\n;;\n",
  "pairs under a comment": "# from to rtt (ms)\nA B 10\nB C 25\n",
  "pairs with unknown headings": "u,v,w\nA,B,10\nB,C,25\n",
  "pairs with a column of units": "from,to,delay,unit\nA,B,10,ms\nB,C,0.025,s\n",
  "pairs with a row of units": "from,to,rtt,loss\n,,s,-\nA,B,0.01,0\nB,C,0.025,0\n",
  "pairs in both directions": "A B 8\nB A 12\nB C 25\nC B 0\n",
  "pairs with lengths": "from,to,distance_km\nA,B,2000\nB,C,5000\n",
  "pairs in JSON": '[{"from":"A","to":"B","ms":10},{"from":"B","to":"C","ms":25}]',
  "nested JSON": '{"unit":"s","data":{"A":{"A":0.001,"B":0.01},"B":{"C":0.025,"A":null}}}',
  "nested JSON with several figures": '{"A":{"B":{"min":1,"avg":10}},"B":{"C":{"min":2,"avg":25}}}',
  "a matrix in JSON": '{"names":["A","B","C"],"latencyMs":[[0,10,null],[10,0,25],[null,25,0]]}',
  "node-link JSON":
    '{"nodes":[{"id":5,"name":"A"},{"id":"B"},{"id":"C"}],"edges":[{"source":5,"target":"B","dist":2000},{"source":"B","target":"C","dist":5000}]}',
  "node-link JSON by position":
    '{"nodes":[{"name":"A"},{"name":"B"},{"name":"C"}],"links":[{"source":0,"target":1,"rtt":10},{"source":1,"target":2,"rtt":25}]}',
  GML: 'Creator "x"\ngraph [\nnode [ id 1 label "&#65;" graphics [ x 1 ] ]\nnode [ id 2 label "B" ]\nnode [ id 3 label "C" ]\nedge [ source 1 target 2 delay 10 ]\nedge [ source 3 target 2 delay "25 ms" ]\n]',
  GraphML: GRAPHML,
  BRITE,
  "GT-ITM": GT_ITM,
};

export const PLACES = "name,lat,lon\nA,0,0\nB,0,90\nC,90,0\nD,,\n";

export const PLACED_GRAPH = `graph [
node [ id 0 Longitude 0 Latitude 0 ] node [ id 1 ] node [ id 2 Longitude 90 Latitude 0 ]
edge [ source 0 target 1 ] edge [ source 1 target 2 ] ]`;
