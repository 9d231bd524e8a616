// The part of Leaflet that the map uses.
declare namespace L {
    interface LatLng {
        lat: number;
        lng: number;
    }
    interface Coords {
        x: number;
        y: number;
        z: number;
    }
    interface LeafletEvent {
        latlng: LatLng;
        tile: HTMLElement;
    }
    interface Evented {
        on(types: string, handler: (event: LeafletEvent) => void): this;
    }
    interface Map extends Evented {
        setView(centre: LatLng, zoom: number, options?: object): this;
        getCenter(): LatLng;
        getZoom(): number;
        openPopup(content: HTMLElement, at: LatLng): this;
    }
    interface Layer extends Evented {
        addTo(map: Map): this;
        remove(): this;
    }
    interface Path extends Layer {
        // An element and never a string, which would be taken for HTML.
        bindTooltip(content: HTMLElement, options?: object): this;
    }
    interface CircleMarker extends Path {
        setLatLng(point: LatLng): this;
    }
    interface GridLayer extends Layer {
        createTile(coords: Coords, done: (error: undefined, tile: HTMLElement) => void):
            HTMLElement;
    }
    type GridLayerOptions = Record<string, unknown>;

    const CRS: {Simple: object};
    const control: {scale(options: object): Layer};
    function map(id: string, options: object): Map;
    function latLng(lat: number, lng: number): LatLng;
    function latLngBounds(corner: LatLng, other: LatLng): object;
    function gridLayer(options: GridLayerOptions): GridLayer;
    function circleMarker(point: LatLng, options: object): CircleMarker;
    function rectangle(bounds: object, options: object): Path;
}
